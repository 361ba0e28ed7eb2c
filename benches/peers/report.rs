//! The results as Markdown tables.

/// A number to three digits.
pub fn figure(number: f64) -> String {
    let decimals = (2.0 - number.log10().floor()).clamp(0.0, 4.0) as usize;
    format!("{number:.decimals$}")
}

pub fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|(size, _)| seconds >= *size).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", figure(seconds / size))
}

pub fn bytes(count: usize) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

pub struct Table(String);

impl Table {
    /// `columns` are parted by ` | `.
    pub fn new(title: &str, columns: &str) -> Self {
        Self(format!("### {title}\n\n| {columns} |\n|---|{}\n", "--:|".repeat(columns.matches('|').count())))
    }

    pub fn row(&mut self, name: &str, cells: impl IntoIterator<Item = String>) {
        self.0 += &format!("| {name} | {} |\n", cells.into_iter().collect::<Vec<_>>().join(" | "));
    }
}

#[derive(Clone, Copy)]
pub enum Goal {
    AtMost(f64),
    AtLeast(f64),
}

impl Goal {
    pub fn worst_of(self, figures: &[f64]) -> f64 {
        let worse = if let Self::AtMost(_) = self { f64::max } else { f64::min };
        figures.iter().copied().reduce(worse).expect("something was measured")
    }
}

/// One edit list's ratios to zstd patching, for the chart.
#[derive(Default)]
pub struct Bars {
    pub name: String,
    pub high_size: f64,
    pub low_save_speed: f64,
    pub low_load_speed: f64,
}

impl Bars {
    pub fn of<'a>(report: &'a mut Report, name: &str) -> &'a mut Self {
        let index = report.bars.iter().position(|bars| bars.name == name).unwrap_or_else(|| {
            report.bars.push(Self { name: name.into(), ..Self::default() });
            report.bars.len() - 1
        });
        &mut report.bars[index]
    }
}

pub struct Report {
    targets: Table,
    details: String,
    pub bars: Vec<Bars>,
}

impl Report {
    pub fn new() -> Self {
        let targets = Table::new("Targets", "What | Target | Measured | Met");
        Self { targets, details: String::new(), bars: Vec::new() }
    }

    pub fn target(&mut self, what: &str, goal: Goal, measured: f64) {
        let (goal, bound, is_met) = match goal {
            Goal::AtMost(bound) => (format!("≤ {bound}"), bound, measured <= bound),
            Goal::AtLeast(bound) => (format!("≥ {bound}"), bound, measured >= bound),
        };
        let rounds_to_goal = figure(measured).parse() == Ok(bound);
        let shown = if rounds_to_goal && !is_met { format!("{measured:.4}") } else { figure(measured) };
        self.targets.row(what, [goal, shown, if is_met { "yes" } else { "**no**" }.into()]);
    }

    /// Prints the table at once, since a whole run takes a while.
    pub fn add(&mut self, table: Table) {
        println!("{}", table.0);
        self.details += &format!("\n{}", table.0);
    }

    pub fn targets(&self) -> &str {
        &self.targets.0
    }

    pub fn details(&self) -> &str {
        &self.details
    }
}
