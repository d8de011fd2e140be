//! What the classifier learns from, and what it is asked.

/// A labelled message. Give them oldest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Example {
    /// The caller's key, handed back with similar tickets and doubtful labels.
    pub id: String,
    pub text: String,
    pub label: String,
    /// One of the team's own tickets, labelled by a person. Only these can prove a precision.
    pub confirmed: bool,
    /// Labelled in an imported history, whose labels may be noisier than those that staff give in the inbox.
    pub imported: bool,
    /// The text's embedding. Only the newest [`crate::MAX_EMBEDDED_EXAMPLES`] need one.
    pub vector: Option<Vec<f32>>,
}

impl Example {
    /// A category's definition, or an example that comes with the team.
    pub fn shipped(text: impl Into<String>, label: impl Into<String>) -> Self {
        Self { text: text.into(), label: label.into(), ..Self::default() }
    }

    /// A ticket of the team's own, labelled by a person.
    pub fn confirmed(id: impl Into<String>, text: impl Into<String>, label: impl Into<String>) -> Self {
        Self { id: id.into(), confirmed: true, ..Self::shipped(text, label) }
    }
}

/// A message to classify. A plain `&str` converts into one.
#[derive(Clone, Copy, Debug)]
pub struct Query<'a> {
    pub text: &'a str,
    /// Its embedding, for a classifier that was trained with them.
    pub vector: Option<&'a [f32]>,
}

impl<'a> From<&'a str> for Query<'a> {
    fn from(text: &'a str) -> Self {
        Self { text, vector: None }
    }
}

impl<'a> From<&'a Example> for Query<'a> {
    fn from(example: &'a Example) -> Self {
        Self { text: &example.text, vector: example.vector.as_deref() }
    }
}

/// All that one training takes in.
#[derive(Clone, Debug, Default)]
pub struct Lessons {
    pub examples: Vec<Example>,
    /// Tickets that show how customers write, each with its embedding. Their labels are ignored.
    pub unlabelled: Vec<Example>,
    /// Labels that are predicted, but never proved.
    pub for_people: Vec<String>,
    /// Labels that the team does not work with, so that their few examples get no help against the others.
    pub unused: Vec<String>,
}
