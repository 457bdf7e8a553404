//! Weighing the signs of merged students over the whole class.

use veclife_common::wording::printable;

use super::canvas::is_certain;
use super::crowd::{Crowd, Evidence, Sign};
use super::layout::Naming;

#[derive(Default)]
pub struct Suspicion {
    students: usize,
    folders: usize,
    crowded_folders: Vec<Crowd>,
    crowded_uploads: Vec<Crowd>,
    /// Two files that only a doubtful name joins, and the doubt.
    strangers: Option<([String; 2], &'static str)>,
}

impl Suspicion {
    pub fn add_other(&mut self) {
        self.students += 1;
    }

    pub fn add_folder(&mut self, evidence: &Evidence) {
        self.students += 1;
        self.folders += 1;
        self.crowded_folders.extend(evidence.crowd());
    }

    pub fn add_canvas(&mut self, evidence: &Evidence, naming: &Naming) {
        self.students += 1;
        if let (None, Some(doubt)) = (&self.strangers, naming.doubt) {
            self.strangers = evidence.strangers().map(|labels| (labels, doubt.cause()));
        }
        if !naming.exported.iter().flatten().any(is_certain) {
            self.crowded_uploads.extend(evidence.crowd());
        }
    }

    /// An error names two files that may be from different students, and the flags that settle it.
    pub fn verdict(self) -> Result<(), String> {
        let is_most = |crowds: &[Crowd]| 2 * crowds.len() > self.students;
        let everywhere = self.crowded_uploads.first().filter(|_| is_most(&self.crowded_uploads));
        let everywhere = everywhere
            .map(|crowd| (crowd.labels.clone(), "most students would have several programs"));
        if let Some((labels, doubt)) = self.strangers.clone().or(everywhere) {
            return Err(format!(
                "{} are named as Canvas names the files of one student, but {doubt}. Add \
                 --layout plain if each file is a student, or else --layout canvas",
                both(&labels)
            ));
        }
        // One student in a class may well have two programs. The weaker a sign, the more must show it.
        let with_rivals =
            self.crowded_folders.iter().filter(|crowd| crowd.sign >= Sign::RivalFiles);
        let is_enough = |crowd: &&Crowd| match crowd.sign {
            Sign::RivalFolders => true,
            Sign::RivalFiles if 2 * with_rivals.clone().count() >= self.folders => true,
            Sign::RivalFiles | Sign::UnrelatedCode => is_most(&self.crowded_folders),
        };
        match self.crowded_folders.iter().find(is_enough) {
            None => Ok(()),
            Some(crowd) => Err(format!(
                "{} may be the work of different students. Add --layout sections if each folder \
                 holds several students, or --layout plain if each folder is one student",
                both(&crowd.labels)
            )),
        }
    }
}

fn both(labels: &[String; 2]) -> String {
    printable(&labels.join(" and "))
}
