//! Which of a table's headings is read as what, and which are left out.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use model::import::{Cause, Column, ImportError, Note, Options, Report};

use crate::heading::{bare, matching, names, resembles};
use crate::table::Table;

#[derive(Default)]
pub struct Columns {
    chosen: HashMap<Column, usize>,
    /// Those that cannot be chosen until the merchant says.
    unsettled: Vec<(Column, ImportError)>,
    /// The ones that a format's reader has asked for by name.
    read: RefCell<HashSet<usize>>,
    /// The ones that a format is known to have, and that the shop has no use for.
    pub needless: HashSet<usize>,
}

impl Table<'_> {
    pub(crate) fn choose_columns(&mut self, options: &Options) {
        for column in options.kind.columns() {
            match self.choose(*column, options) {
                Ok(index) => self.columns.chosen.extend(index.map(|index| (*column, index))),
                Err(problem) => self.columns.unsettled.push((*column, problem)),
            }
        }
        let strays =
            options.map.iter().filter(|(column, _)| !options.kind.columns().contains(column));
        self.columns
            .unsettled
            .extend(strays.map(|(column, _)| (*column, Cause::NotOfThisKind(*column).into())));
    }

    fn choose(&self, column: Column, options: &Options) -> Result<Option<usize>, ImportError> {
        let with_value = |cause, value: &str| ImportError {
            value: value.to_owned(),
            ..ImportError::from(cause)
        };
        match options.map.iter().rfind(|(mapped, _)| *mapped == column) {
            Some((_, heading)) if heading.is_empty() => Ok(None),
            Some((_, heading)) => {
                let exact = self.headings.iter().position(|own| own == heading);
                let found = exact.or(matching(&self.headings, &bare(heading)).first().copied());
                found.map(Some).ok_or(with_value(Cause::NoSuchHeading, heading))
            }
            None => {
                let is_free = |index: &usize| {
                    !options
                        .map
                        .iter()
                        .any(|(_, taken)| bare(taken) == bare(&self.headings[*index]))
                };
                let found = matching(&self.headings, names(options.kind, column));
                match found.into_iter().filter(is_free).collect::<Vec<_>>()[..] {
                    [] => Ok(None),
                    [only] => Ok(Some(only)),
                    [first, ..] => {
                        Err(with_value(Cause::TwoColumns(column), &self.headings[first]))
                    }
                }
            }
        }
    }

    pub fn column(&self, column: Column) -> Option<usize> {
        self.columns.chosen.get(&column).copied()
    }

    /// Whether the column is read from one of these bare headings.
    pub fn is_headed(&self, column: Column, names: &str) -> bool {
        let heading = self.column(column).map(|index| bare(&self.headings[index]));
        heading.is_some_and(|heading| names.split(' ').any(|name| name == heading))
    }

    /// For a format that knows better than the usual headings.
    pub fn assign(&mut self, column: Column, index: Option<usize>) {
        self.columns.unsettled.retain(|(other, _)| *other != column);
        self.columns.chosen.remove(&column);
        self.columns.chosen.extend(index.map(|index| (column, index)));
    }

    /// A column that cannot be mapped, by bare headings between spaces. It then counts as read.
    pub fn find(&self, names: &str) -> Option<usize> {
        matching(&self.headings, names).first().map(|index| self.reading(*index))
    }

    pub fn reading(&self, index: usize) -> usize {
        self.columns.read.borrow_mut().insert(index);
        index
    }

    pub fn has(&self, names: &str) -> bool {
        !matching(&self.headings, names).is_empty()
    }

    /// The report learns every column that was recognised, even if another stops the import.
    pub fn require(
        &self,
        columns: &[Column],
        options: &Options,
        report: &mut Report,
    ) -> Result<(), ImportError> {
        report.headings.clone_from(&self.headings);
        let named = |column: &Column| Some((*column, self.headings[self.column(*column)?].clone()));
        report.columns = options.kind.columns().iter().filter_map(named).collect();
        match (
            self.columns.unsettled.first(),
            columns.iter().find(|column| self.column(**column).is_none()),
        ) {
            (Some((_, problem)), _) => Err(problem.clone()),
            (_, Some(missing)) => Err(Cause::NoColumn(*missing).into()),
            _ if self.rows().next().is_none() => Err(Cause::NoRows.into()),
            _ => Ok(()),
        }
    }

    /// Once the file has been read.
    pub fn report_ignored(&self, options: &Options, report: &mut Report) {
        let Columns { chosen, read, needless, .. } = &self.columns;
        let is_read = |index: &usize| {
            read.borrow().contains(index) || chosen.values().any(|own| own == index)
        };
        let ignored = (0..self.headings.len())
            .filter(|index| !is_read(index) && !self.headings[*index].is_empty());
        let mut suspects = Vec::new();
        for (index, heading) in ignored.map(|index| (index, &self.headings[index])) {
            report.ignored.push(heading.clone());
            suspects.extend(
                resembles(options.kind, heading)
                    .filter(|_| !needless.contains(&index))
                    .map(|like| (index, like)),
            );
        }
        let mut filled = Vec::new();
        for row in self.rows().flatten() {
            filled.extend(suspects.extract_if(.., |(index, _)| !row.get(Some(*index)).is_empty()));
            if suspects.is_empty() {
                break;
            }
        }
        report.notes.extend(
            filled
                .into_iter()
                .map(|(index, like)| Note::IgnoredColumn(self.headings[index].clone(), like)),
        );
    }
}
