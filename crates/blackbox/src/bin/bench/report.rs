//! Prints each load as it is measured, and the verdicts at the end.

use std::time::Duration;

use crowd::Measured;

#[derive(Default)]
pub struct Report {
    verdicts: Vec<(String, bool)>,
}

impl Report {
    pub fn begin() -> Self {
        println!("appendfsync always, on loopback\n");
        println!("{:<48}{:>10}{:>12}{:>10}{:>10}", "", "requests", "a second", "median", "99th");
        Self::default()
    }

    /// Returns its rate.
    pub fn show(
        &self,
        work: &str,
        Measured { requests, per_second, median, p99 }: Measured,
    ) -> f64 {
        println!("{work:<48}{requests:>10}{per_second:>12.0}{median:>10.1?}{p99:>10.1?}");
        per_second
    }

    pub fn ratio(&mut self, what: &str, ratio: f64, least: f64) {
        let (figure, target) =
            (format!("{:.1}%", ratio * 100.0), format!("at least {:.0}%", least * 100.0));
        self.judge(what, &figure, &target, ratio >= least);
    }

    pub fn time(&mut self, what: &str, time: Duration, most: Duration) {
        self.judge(what, &format!("{time:.1?}"), &format!("at most {most:?}"), time <= most);
    }

    pub fn amount(&mut self, what: &str, amount: f64, most: f64, unit: &str) {
        self.judge(
            what,
            &format!("{amount:.1}{unit}"),
            &format!("at most {most}{unit}"),
            amount <= most,
        );
    }

    /// A figure that has no target.
    pub fn state(&mut self, what: &str, figure: &str) {
        self.verdicts.push((format!("{what:<48}{figure:>10}"), true));
    }

    fn judge(&mut self, what: &str, figure: &str, target: &str, is_met: bool) {
        let verdict = if is_met { "ok" } else { "SHORT" };
        self.verdicts.push((format!("{what:<48}{figure:>10}  {verdict} ({target})"), is_met));
    }

    /// Returns whether every target was met.
    pub fn end(self) -> bool {
        println!();
        self.verdicts.iter().for_each(|(line, _)| println!("{line}"));
        self.verdicts.iter().all(|(_, is_met)| *is_met)
    }
}
