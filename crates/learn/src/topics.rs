//! Finds what today's tickets ask that the past ones did not, or seldom did, however it is worded.
//!
//! Around a usual ticket, today's are as rare as today is short. Around one of a new topic they crowd.

use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::example::Query;
use crate::groups::cut;
use crate::likeness::{Likeness, Table, highest};

const EMBEDDING_SHARE: f32 = 0.5;
const LEAST_TICKETS: usize = 5;
/// A crowd is judged among up to this many neighbours, and one that fills them is followed up to the second number.
const JUDGED_AMONG: usize = 30;
const FOLLOWED_AMONG: usize = 300;
/// A neighbourhood is centred on a ticket and this many of today's that are nearest to it.
const COMPANIONS: usize = 2;
/// What it counts that a group is more like itself than like its nearest past tickets, and how many those are.
const APARTNESS_WEIGHT: f32 = 30.0;
const NEAREST_PAST: usize = 8;
/// The share of a topic's usual likeness that each of its tickets must have.
const LEAST_BOND: f32 = 0.5;
/// In the natural logarithm of odds: the least surprise of a crowd, and what a topic needs beyond one in a day's tickets.
const LEAST_SURPRISE: f32 = 4.0;
const CAUTION: f32 = 1.6;

#[derive(Clone, Debug, PartialEq)]
pub struct Topic {
    /// Indices into today's tickets, the most typical first.
    pub members: Vec<usize>,
    /// How many past tickets are as near to its middle as its members are.
    pub before: usize,
}

struct Crowd {
    seed: usize,
    surprise: f32,
    members: Vec<usize>,
    before: usize,
}

struct Day {
    /// A row for each of today's tickets, which also come first in it.
    table: Table,
    today: usize,
    log_factorials: Vec<f64>,
}

/// The most striking first.
pub fn new_topics(today: &[Query], past: &[Query]) -> Vec<Topic> {
    if today.len() < LEAST_TICKETS || past.len() < NEAREST_PAST {
        return Vec::new();
    }
    let table = Likeness::of(&[today, past].concat(), EMBEDDING_SHARE).centred().rows(0..today.len());
    let logs = (1..=FOLLOWED_AMONG).scan(0.0, |sum, count| {
        *sum += (count as f64).ln();
        Some(*sum)
    });
    let day = Day { table, today: today.len(), log_factorials: [0.0].into_iter().chain(logs).collect() };
    let enough = (today.len() as f32).ln() + CAUTION;
    let scored = |seed| {
        let crowd = day.crowd(seed, JUDGED_AMONG).filter(|crowd| crowd.surprise > LEAST_SURPRISE)?;
        let score = crowd.surprise + APARTNESS_WEIGHT * day.apartness(&crowd.members);
        (score >= enough).then_some((score, crowd))
    };
    let mut crowds: Vec<(f32, Crowd)> = (0..today.len()).into_par_iter().filter_map(scored).collect();
    crowds.sort_by(|a, b| b.0.total_cmp(&a.0));

    let mut taken = BTreeSet::new();
    let mut topics = Vec::new();
    for (_, mut crowd) in crowds {
        if crowd.members.iter().filter(|at| taken.contains(*at)).count() * 2 >= crowd.members.len() {
            continue;
        }
        if crowd.members.len() + crowd.before > JUDGED_AMONG - LEAST_TICKETS {
            crowd = day.crowd(crowd.seed, FOLLOWED_AMONG).unwrap_or(crowd);
        }
        crowd.members = day.without_strays(&crowd.members);
        crowd.members.retain(|at| !taken.contains(at));
        if crowd.members.len() >= LEAST_TICKETS {
            taken.extend(crowd.members.iter().copied());
            let topic = |members| Topic { members: day.table.by_centrality(members), before: crowd.before };
            topics.extend(day.parted(crowd.members).into_iter().map(topic));
        }
    }
    topics
}

impl Day {
    /// The neighbourhood of `seed`, of up to `most` tickets, in which today's are least likely to be so many by chance.
    fn crowd(&self, seed: usize, most: usize) -> Option<Crowd> {
        let mut likeness = self.table.mean_of_rows(&highest(&self.table.row(seed)[..self.today], COMPANIONS + 1));
        likeness[seed] = f32::MIN;
        let near = highest(&likeness, most.min(likeness.len() - 1));
        let ends = near.iter().enumerate().filter(|&(_, &at)| at < self.today).map(|(place, _)| place + 1);
        let surprises = ends.zip(1..).map(|(among, todays)| (self.surprise(todays, among), among, todays));
        let (surprise, among, todays) = surprises.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let members = near[..among].iter().copied().filter(|&at| at < self.today).chain([seed]).collect();
        (todays + 1 >= LEAST_TICKETS).then_some(Crowd { seed, surprise, members, before: among - todays })
    }

    /// Minus the logarithm of the chance that at least `todays` of `among` tickets are today's.
    fn surprise(&self, todays: usize, among: usize) -> f32 {
        let share = self.today as f64 / self.table.width as f64;
        let exactly = |count: usize| {
            let ways = self.log_factorials[among] - self.log_factorials[count] - self.log_factorials[among - count];
            ways + count as f64 * share.ln() + (among - count) as f64 * (1.0 - share).ln()
        };
        let first = exactly(todays);
        -(first + (todays..=among).map(|count| (exactly(count) - first).exp()).sum::<f64>().ln()) as f32
    }

    /// Each member's mean likeness to the others.
    fn bonds(&self, members: &[usize]) -> Vec<f32> {
        let bond = |&at: &usize| {
            members.iter().filter(|&&other| other != at).map(|&other| self.table.row(at)[other]).sum::<f32>()
        };
        members.iter().map(|at| bond(at) / (members.len() - 1) as f32).collect()
    }

    /// A neighbourhood ends only at past tickets, so a usual one of today may have slipped in before them.
    fn without_strays(&self, members: &[usize]) -> Vec<usize> {
        let least = LEAST_BOND * self.cohesion(members);
        members.iter().zip(self.bonds(members)).filter(|&(_, bond)| bond >= least).map(|(&at, _)| at).collect()
    }

    /// Two new things crowd together if the past has nothing between them. One reply must not go to both.
    fn parted(&self, members: Vec<usize>) -> Vec<Vec<usize>> {
        let later = |(place, &at): (usize, &usize)| {
            members[place + 1..].iter().map(move |&other| 1.0 - self.table.row(at)[other])
        };
        let distances = members.iter().enumerate().flat_map(later).map(|distance| distance.max(0.0).sqrt()).collect();
        let halves = cut(distances, members.len(), 2).into_iter();
        let halves: Vec<Vec<usize>> =
            halves.map(|half| half.into_iter().map(|place| members[place]).collect()).collect();
        let [one, other] = &halves[..] else { return vec![members] };
        if one.len().min(other.len()) < LEAST_TICKETS {
            return vec![members];
        }
        let to_one = self.table.mean_of_rows(one);
        let across = other.iter().map(|&at| to_one[at]).sum::<f32>() / other.len() as f32;
        let within = (self.cohesion(one) + self.cohesion(other)) / 2.0;
        if across >= LEAST_BOND * within {
            vec![members]
        } else {
            halves.into_iter().flat_map(|half| self.parted(half)).collect()
        }
    }

    fn cohesion(&self, members: &[usize]) -> f32 {
        self.bonds(members).iter().sum::<f32>() / members.len() as f32
    }

    fn apartness(&self, members: &[usize]) -> f32 {
        let past = &self.table.mean_of_rows(members)[self.today..];
        self.cohesion(members)
            - highest(past, NEAREST_PAST).iter().map(|&at| past[at]).sum::<f32>() / NEAREST_PAST as f32
    }
}
