//! The threads that share out the panels. WebAssembly has none, so there the team is one.

pub use imp::Team;

#[cfg(not(target_family = "wasm"))]
mod imp {
    use rayon::prelude::*;
    use rayon::{ThreadPool, ThreadPoolBuilder};

    pub struct Team(Option<ThreadPool>);

    impl Team {
        /// If the system has no threads to give, the calling thread does the same work.
        pub fn of(threads: usize) -> Team {
            let start = || ThreadPoolBuilder::new().num_threads(threads).build().ok();
            Team((threads > 1).then(start).flatten())
        }

        /// Runs `work` on a member, so that no other thread has to be woken between passes.
        pub fn lead(&self, work: impl FnOnce() + Send) {
            match &self.0 {
                Some(pool) => pool.install(work),
                None => work(),
            }
        }

        pub fn each<T: Send, U: Send>(
            &self,
            items: Vec<T>,
            work: impl Fn(T) -> U + Sync,
        ) -> Vec<U> {
            let work = &work;
            match &self.0 {
                Some(pool) => {
                    pool.install(|| items.into_par_iter().with_max_len(1).map(work).collect())
                }
                None => items.into_iter().map(work).collect(),
            }
        }

        /// The calling thread's place in the team, from 0.
        pub fn member(&self) -> usize {
            self.0.as_ref().and_then(ThreadPool::current_thread_index).unwrap_or(0)
        }
    }
}

#[cfg(target_family = "wasm")]
mod imp {
    pub struct Team;

    impl Team {
        pub fn of(_threads: usize) -> Team {
            Team
        }

        pub fn lead(&self, work: impl FnOnce()) {
            work();
        }

        pub fn each<T, U>(&self, items: Vec<T>, work: impl Fn(T) -> U) -> Vec<U> {
            items.into_iter().map(work).collect()
        }

        pub fn member(&self) -> usize {
            0
        }
    }
}
