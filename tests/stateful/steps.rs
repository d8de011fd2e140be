//! What can happen at a desk. A number picks one of the customers, tickets or entries that there are by then.

use proptest::prelude::*;
use proptest::sample::select;

#[derive(Clone, Debug)]
pub enum Step {
    Import(usize),
    ImportAgain,
    MailIn(usize),
    FollowUp(usize),
    Edit(usize),
    Note(usize),
    ReadMentions(usize),
    Merge(usize, usize),
    Split(usize),
    Undo(usize),
    Draft(usize),
    Send(usize),
    Withdraw(usize),
    Deliver,
    TriageAgain(usize),
    RefundAndRetry,
    Lock,
    SwitchWorkspace,
    Publish,
    RollBack,
    BackUp,
    Restore,
    CancelRestore,
    Forget(usize),
    RemoveSource,
    AddSource,
    Restart,
    AddArticles,
    RenameArticle,
    DeleteArticle { is_undone: bool },
    SaveReply,
    Day(DayStep, usize),
    Proving(ProvingStep, usize),
}

#[derive(Clone, Debug)]
pub enum ProvingStep {
    TakeCases,
    Shadow,
    StopShadow,
    TryTicket,
    MakeCategory,
    TriageWaiting,
}

#[derive(Clone, Debug)]
pub enum DayStep {
    Attach,
    Compose,
    Forward,
    ReplyToMany,
    Read,
    ChangeRule,
    Block,
    SaveView,
    SetUp,
    Night,
}

pub fn any_step() -> impl Strategy<Value = Step> {
    use DayStep::*;
    use ProvingStep::*;
    use Step::*;
    let pick = || 0..64_usize;
    let rare = vec![
        ImportAgain,
        RefundAndRetry,
        Lock,
        SwitchWorkspace,
        Publish,
        RollBack,
        BackUp,
        BackUp,
        Restore,
        CancelRestore,
        RemoveSource,
        AddSource,
        AddSource,
        Restart,
        AddArticles,
        RenameArticle,
        DeleteArticle { is_undone: true },
        DeleteArticle { is_undone: false },
        SaveReply,
        Deliver,
        Deliver,
    ];
    let on_one = select(vec![
        Import as fn(usize) -> Step,
        Edit,
        Note,
        ReadMentions,
        Split,
        Withdraw,
        TriageAgain,
        Forget,
        FollowUp,
        Send,
        Undo,
    ]);
    let often = select(vec![MailIn as fn(usize) -> Step, MailIn, Draft, Send, Undo, Edit, FollowUp]);
    let of_day = select(vec![Attach, Compose, Forward, ReplyToMany, Read, ChangeRule, Block, SaveView, SetUp, Night]);
    let proving =
        select(vec![TakeCases, TakeCases, Shadow, Shadow, StopShadow, TryTicket, MakeCategory, TriageWaiting]);
    prop_oneof![
        2 => (proving, pick()).prop_map(|(step, pick)| Proving(step, pick)),
        4 => (of_day, pick()).prop_map(|(step, pick)| Day(step, pick)),
        5 => select(rare),
        4 => (on_one, pick()).prop_map(|(step, pick)| step(pick)),
        4 => (often, pick()).prop_map(|(step, pick)| step(pick)),
        2 => (pick(), pick()).prop_map(|(one, other)| Merge(one, other)),
    ]
}

/// Takes each kind of step where it has something to work on.
pub const TOUR: [Step; 57] = {
    use DayStep::*;
    use ProvingStep::*;
    use Step::*;
    [
        Proving(Shadow, 0),
        MailIn(0),
        MailIn(1),
        FollowUp(0),
        Draft(0),
        Day(Attach, 1),
        Day(SetUp, 0),
        Day(Read, 0),
        Day(SaveView, 0),
        Day(ChangeRule, 6),
        FollowUp(0),
        Note(0),
        Day(Night, 0),
        Edit(1),
        Proving(TakeCases, 0),
        Proving(TakeCases, 1),
        Proving(TryTicket, 1),
        Merge(0, 1),
        ReadMentions(0),
        Split(0),
        Undo(0),
        Send(0),
        Withdraw(0),
        Send(0),
        BackUp,
        Day(Compose, 2),
        Day(Forward, 0),
        Day(ReplyToMany, 0),
        Day(ReplyToMany, 1),
        Day(Block, 2),
        Lock,
        MailIn(2),
        Import(2),
        Edit(49),
        TriageAgain(0),
        Proving(TakeCases, 3),
        Proving(StopShadow, 0),
        Proving(MakeCategory, 0),
        Proving(TriageWaiting, 0),
        RefundAndRetry,
        Publish,
        RollBack,
        AddArticles,
        RenameArticle,
        DeleteArticle { is_undone: true },
        AddArticles,
        SaveReply,
        Forget(2),
        ImportAgain,
        Deliver,
        RemoveSource,
        AddSource,
        CancelRestore,
        Restore,
        SwitchWorkspace,
        Restart,
        Forget(0),
    ]
};
