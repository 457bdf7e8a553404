//! Answers the questions of the web page, by calling the library and its lessons.
