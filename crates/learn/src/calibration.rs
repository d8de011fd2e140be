//! What held-out predictions prove: the margin at which the classifier may decide alone, and where it is lost.

use crate::stats::wilson;

/// A category decides nothing alone before the team has confirmed this many tickets of it.
const MIN_CATEGORY_EXAMPLES: usize = 10;
/// Nothing is called off-topic before this many held-out predictions show what is usual.
const MIN_FOR_OFF_TOPIC: usize = 100;
/// The share of the team's own tickets that would be taken for off-topic.
const OFF_TOPIC_SHARE: f64 = 0.02;
/// On a very uniform history even the lowest scores are high, and such a text is not off topic.
const CLEARLY_ON_TOPIC: f32 = 0.6;
/// A held-out prediction with this lead over the others casts doubt on a label that disagrees.
const DOUBT_MARGIN: f32 = 0.35;
/// A lead counts as confident only where the team's tickets prove this precision for it.
const CONFIDENT_PRECISION: f64 = 0.9;
/// Fewer sure predictions than this say nothing about the next ones.
const TELLING_RUN: usize = 20;
/// The runs that might prove a target are tried in these steps, and no estimate is given above the second number.
const STEP: usize = 10;
const MOST_ASKED: usize = 5_000;

/// Whether a prediction may stand without a person or a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Predictions this confident have reached the precision target on the team's own tickets.
    Proved,
    /// Only a suggestion.
    Unproved,
    /// Unlike anything the team has labelled.
    OffTopic,
}

/// The prediction for a confirmed example by a classifier that had not seen it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeldOut {
    /// Index into the classifier's examples.
    pub example: usize,
    /// Indices into the classifier's labels.
    pub label: usize,
    pub predicted: usize,
    pub score: f32,
    pub margin: f32,
    pub imported: bool,
}

/// What deciding alone at `margin` and above did on the held-out tickets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OperatingPoint {
    pub margin: f32,
    /// The tickets measured, of which `routed` were decided alone, `correct` of them rightly.
    pub cases: usize,
    pub routed: usize,
    pub correct: usize,
    /// The low end of the precision's 95% interval.
    pub proved: f64,
    /// Measured without the imported history, which did not support this precision.
    pub inbox_only: bool,
}

/// One category's held-out counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CategoryFigures {
    /// Tickets that people gave this category.
    pub examples: usize,
    /// Tickets that the classifier gave it, and how many of them rightly.
    pub predicted: usize,
    pub correct: usize,
    /// Those of them that it would decide alone, and how many of them rightly.
    pub routed: usize,
    pub routed_correct: usize,
}

/// The held-out predictions, and the thresholds that follow from them.
#[derive(Clone, Debug, Default)]
pub struct Calibration {
    held_out: Vec<HeldOut>,
    may_route: Vec<bool>,
    off_topic_below: f32,
    /// On all tickets, then on those from the inbox alone. Each by falling share and rising proved precision.
    curves: [Vec<OperatingPoint>; 2],
}

impl Calibration {
    /// `may_route` says for each label whether the team lets it be decided without a person.
    pub(crate) fn new(mut held_out: Vec<HeldOut>, mut may_route: Vec<bool>) -> Self {
        let mut counts = vec![0; may_route.len()];
        for case in &held_out {
            counts[case.label] += 1;
        }
        for (may_route, count) in may_route.iter_mut().zip(counts) {
            *may_route &= count >= MIN_CATEGORY_EXAMPLES;
        }

        held_out.sort_by(|a, b| a.score.total_cmp(&b.score));
        let off_topic_below = off_topic_threshold(&held_out);

        held_out.sort_by(|a, b| b.margin.total_cmp(&a.margin));
        let mut calibration = Self { held_out, may_route, off_topic_below, curves: Default::default() };
        calibration.curves = [false, true].map(|inbox_only| calibration.trace_curve(inbox_only));
        calibration
    }

    fn eligible(&self, predicted: usize, score: f32) -> bool {
        self.may_route[predicted] && score >= self.off_topic_below
    }

    /// One for each margin, from the highest down.
    fn points(&self, inbox_only: bool) -> Vec<OperatingPoint> {
        let measured = self.held_out.iter().filter(|case| !(inbox_only && case.imported));
        let cases = measured.clone().count();
        let eligible: Vec<&HeldOut> = measured.filter(|c| self.eligible(c.predicted, c.score)).collect();
        let (mut routed, mut correct) = (0, 0);
        let mut points = Vec::new();
        for tied in eligible.chunk_by(|a, b| a.margin == b.margin) {
            routed += tied.len();
            correct += tied.iter().filter(|case| case.predicted == case.label).count();
            let proved = wilson(correct, routed).0;
            points.push(OperatingPoint { margin: tied[0].margin, cases, routed, correct, proved, inbox_only });
        }
        points
    }

    fn trace_curve(&self, inbox_only: bool) -> Vec<OperatingPoint> {
        let mut points = self.points(inbox_only);
        // A point that routes fewer tickets is worth keeping only if it proves more.
        points.reverse();
        let mut best = 0.0;
        points.retain(|point| {
            let better = point.proved > best;
            best = point.proved.max(best);
            better
        });
        points
    }

    /// Most confident first.
    pub fn held_out(&self) -> &[HeldOut] {
        &self.held_out
    }

    /// The lowest margin that proves `precision`, if any does.
    pub fn operating_point(&self, precision: f64) -> Option<OperatingPoint> {
        self.curves.iter().find_map(|curve| {
            let first_proving = curve.partition_point(|point| point.proved < precision);
            curve.get(first_proving).copied()
        })
    }

    /// Whether the inbox's own tickets bear out the margin that is used for `precision`, whatever a history says.
    pub fn is_proved_in_inbox(&self, precision: f64) -> bool {
        self.operating_point(precision).is_some_and(|used| {
            let live = self.held_out.iter().take_while(|case| case.margin >= used.margin);
            let live = live.filter(|case| !case.imported && self.eligible(case.predicted, case.score));
            let right: Vec<bool> = live.map(|case| case.predicted == case.label).collect();
            wilson(right.iter().filter(|&&right| right).count(), right.len()).0 >= precision
        })
    }

    /// The share of the held-out tickets that would be routed at `precision` with less than this margin.
    pub fn rank(&self, margin: f32, precision: f64) -> f64 {
        let least = self.operating_point(precision).map_or(f32::MIN, |point| point.margin);
        let [surer, routed] = [margin, least].map(|bar| self.held_out.partition_point(|case| case.margin >= bar));
        routed.saturating_sub(surer) as f64 / routed.max(1) as f64
    }

    /// About how many more confirmations would prove `precision`, if they went as those so far did.
    ///
    /// `None` if it is proved, or if the tickets so far say that no number would.
    pub fn confirmations_needed(&self, precision: f64) -> Option<usize> {
        if self.operating_point(precision).is_some() {
            return None;
        }
        let to_prove = |rate: f64| {
            let proves = |&cases: &usize| wilson((rate * cases as f64).round() as usize, cases).0 >= precision;
            (STEP..=MOST_ASKED).step_by(STEP).find(proves)
        };
        let more_for = |point: OperatingPoint| {
            let rate = Some(point.correct as f64 / point.routed as f64).filter(|&rate| rate > precision)?;
            Some(to_prove(rate)?.saturating_sub(point.routed) * point.cases / point.routed)
        };
        let points = [false, true].into_iter().flat_map(|inbox_only| self.points(inbox_only));
        let measured = points.filter(|point| point.routed >= TELLING_RUN).filter_map(more_for).min();
        // Until the inbox says more, half of its tickets are taken to be sure ones.
        let confirmed = self.held_out.iter().filter(|case| !case.imported).count();
        let assumed =
            to_prove(1.0).map(|cases| cases * 2).filter(|&all| confirmed < all / 2).map(|all| all - confirmed);
        let needed = measured.into_iter().chain(assumed).min().filter(|&needed| needed <= MOST_ASKED)?;
        Some(needed.max(1))
    }

    pub(crate) fn is_confident(&self, margin: f32) -> bool {
        self.operating_point(CONFIDENT_PRECISION).is_some_and(|point| margin >= point.margin.max(DOUBT_MARGIN))
    }

    pub(crate) fn doubtful(&self) -> impl Iterator<Item = &HeldOut> {
        self.held_out.iter().take_while(|case| case.margin >= DOUBT_MARGIN).filter(|case| case.predicted != case.label)
    }

    pub(crate) fn verdict(&self, predicted: usize, score: f32, margin: f32, precision: f64) -> Verdict {
        if score < self.off_topic_below {
            Verdict::OffTopic
        } else if self.may_route[predicted] && self.operating_point(precision).is_some_and(|p| margin >= p.margin) {
            Verdict::Proved
        } else {
            Verdict::Unproved
        }
    }

    /// The figures of each label, in the order of the classifier's labels.
    pub fn categories(&self, precision: f64) -> Vec<CategoryFigures> {
        let mut figures = vec![CategoryFigures::default(); self.may_route.len()];
        for case in &self.held_out {
            figures[case.label].examples += 1;
            let right = usize::from(case.predicted == case.label);
            let category = &mut figures[case.predicted];
            category.predicted += 1;
            category.correct += right;
            if self.verdict(case.predicted, case.score, case.margin, precision) == Verdict::Proved {
                category.routed += 1;
                category.routed_correct += right;
            }
        }
        figures
    }
}

/// The score under which a text is off topic, from cases in order of rising score.
fn off_topic_threshold(by_score: &[HeldOut]) -> f32 {
    if by_score.len() < MIN_FOR_OFF_TOPIC {
        return f32::MIN;
    }
    let lowest_usual = by_score[(by_score.len() as f64 * OFF_TOPIC_SHARE) as usize];
    lowest_usual.score.min(CLEARLY_ON_TOPIC)
}
