//! `import veclife`.
