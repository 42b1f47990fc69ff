use model::import::{Cause, ImportError, Options, Report};

const MAX_PROBLEMS: usize = 1000;

/// A report in the making.
#[derive(Default)]
pub struct Findings {
    pub report: Report,
    is_stopped: bool,
}

impl Findings {
    pub fn add(&mut self, problem: ImportError) {
        self.add_for(1, problem);
    }

    /// For a problem that makes several rows bad.
    pub fn add_for(&mut self, rows: usize, problem: ImportError) {
        match &problem.cause {
            cause if cause.is_fatal() => {
                self.is_stopped = true;
                return self.report.problems.insert(0, problem);
            }
            Cause::Unsupported => {}
            _ => self.report.bad_rows += rows,
        }
        if self.report.problems.len() < MAX_PROBLEMS {
            self.report.problems.push(problem);
        }
    }

    /// Notes a row's problem and goes on, unless it is one that stops the import.
    pub(crate) fn tolerate<T>(
        &mut self,
        result: Result<T, ImportError>,
    ) -> Result<Option<T>, ImportError> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(problem) if problem.cause.is_fatal() => Err(problem),
            Err(problem) => {
                self.add(problem);
                Ok(None)
            }
        }
    }

    /// Decides whether the import may go ahead, and returns whether anything is to be written.
    pub fn conclude(&mut self, options: &Options) -> bool {
        self.report.problems.sort_by_key(|problem| (!problem.cause.is_fatal(), problem.line));
        self.report.ok = !self.is_stopped && (self.report.bad_rows == 0 || options.skip_bad_rows);
        self.report.ok && !options.dry_run
    }
}
