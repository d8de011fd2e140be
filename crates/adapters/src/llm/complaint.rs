//! Which fields of a request a server's refusal names. How it words the rest differs by vendor and by month.

#[derive(Clone, PartialEq)]
pub(super) struct Complaint {
    /// The field that the error gives as its `param`.
    param: String,
    /// In lower case.
    text: String,
    words: Vec<String>,
}

/// The most words that a field's name is written in.
const LONGEST_NAME: usize = 4;

impl Complaint {
    pub fn new(param: &str, text: &str) -> Self {
        let text = text.to_lowercase();
        Self { param: words_of(param).concat(), words: words_of(&text), text }
    }

    /// In any spelling: `top_p`, `topP` and `top p` are one name.
    pub fn names(&self, field: &str) -> bool {
        let name = words_of(field).concat();
        (1..=LONGEST_NAME).any(|length| self.words.windows(length).any(|words| words.concat() == name))
    }

    pub fn names_any(&self, fields: &[&str]) -> bool {
        fields.iter().any(|field| self.names(field))
    }

    pub fn has_param(&self, field: &str) -> bool {
        self.param == words_of(field).concat()
    }

    /// For a field whose name is also an everyday word.
    pub fn quotes(&self, field: &str) -> bool {
        let marks = ["'", "\"", "`", ": ", ".", "parameter ", "field "];
        let is_set_off = marks.iter().any(|mark| self.text.contains(&format!("{mark}{field}")));
        self.has_param(field) || (self.names(field) && is_set_off)
    }

    /// Whether it says that the model or the server lacks something that the request uses.
    pub fn is_about_support(&self) -> bool {
        let in_english = ["not support", "t support", "not supported", "unsupported", "incompatible", "parameters"];
        (self.names_any(&in_english) || self.text.contains("不支持")) && !self.is_about_content()
    }

    pub fn is_about_images(&self) -> bool {
        let in_chinese = ["图片", "图像", "多模态"].iter().any(|word| self.text.contains(word));
        in_chinese || self.names_any(&["image", "images", "multimodal", "vision", "must be a string"])
    }

    /// Whether it objects to this one schema or history, which says nothing about the next request.
    pub fn is_about_content(&self) -> bool {
        self.names_any(&["invalid schema", "invalid_json_schema", "invalid_encrypted_content", "signature", "context"])
            || self.is_about_images() && self.names_any(&["invalid image", "size", "too large", "at most", "safety"])
    }
}

fn words_of(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_ascii_lowercase).collect()
}
