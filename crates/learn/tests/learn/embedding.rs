//! The real embedding model, which `scripts/test` puts into `BATON_MODELS`.

use std::path::PathBuf;
use std::sync::LazyLock;

use baton_learn::{Classifier, Embedder, Example, Query, dot};

fn folder() -> PathBuf {
    let models = std::env::var_os("BATON_MODELS").expect("set BATON_MODELS, or run ./scripts/test");
    PathBuf::from(models).join("paraphrase-multilingual-MiniLM-L12-v2")
}

static EMBEDDER: LazyLock<Embedder> = LazyLock::new(|| Embedder::load(&folder()).unwrap());

fn embed(text: &str) -> Vec<f32> {
    EMBEDDER.embed(&[text]).unwrap().remove(0)
}

/// `pytorch.json` holds the normalised means that the `transformers` library gives, as Baton 0.1.0 stored them too.
#[test]
fn vectors_point_as_those_of_pytorch_and_are_the_same_alone_and_in_a_batch() {
    let expected: Vec<(String, Vec<f32>)> = serde_json::from_str(include_str!("pytorch.json")).unwrap();
    let texts = Vec::from_iter(expected.iter().map(|(text, _)| text));
    let batch = EMBEDDER.embed(&texts.repeat(40)).unwrap();
    for (text, theirs) in &expected {
        let ours = embed(text);
        assert!(dot(&ours, theirs) > 0.99, "{text}: {}", dot(&ours, theirs));
        assert_eq!(batch.iter().filter(|vector| **vector == ours).count(), 40, "{text}");
    }
}

#[test]
fn tokens_equal_those_of_the_reference_tokenizer() {
    let reference = tokenizers::Tokenizer::from_file(folder().join("tokenizer.json")).unwrap();
    let texts = [
        "",
        " Hello,\tworld!\r\n\r\nWhere's my  order #A-1029?? ",
        "ＡＢＣ１２３，快递怎么还没到？　（急！）",
        "café cafe\u{301} ﬁne ™ ½ \u{200b}zero\u{a0}width",
        "👨‍👩‍👧 🫠🫠 𠀀𠀁 ꙮ",
        "https://shop.example/a?b=c&d=%20 a@mail.example",
        "Где мой заказ? 返品したいです أين طلبي",
    ];
    for text in texts {
        assert_eq!(EMBEDDER.tokens(text), reference.encode(text, false).unwrap().get_ids(), "{text}");
    }
}

#[test]
fn a_long_mail_is_read_at_both_ends() {
    let filler = "We spent the weekend with the family by the lake and the weather was fine. ".repeat(2_000);
    let requests = [
        ("Please refund my money, I am returning the shoes. ", "refund"),
        ("My parcel has not arrived and the tracking does not move. ", "logistics"),
    ];
    let examples = requests.map(|(text, label)| Example { vector: Some(embed(text)), ..Example::shipped(text, label) });
    let classifier = Classifier::train(examples.into(), &[]);
    for (request, label) in requests {
        for mail in [format!("{}{filler}", request.repeat(3)), format!("{filler}{}", request.repeat(3))] {
            let vector = embed(&mail);
            assert!(dot(&vector, &embed(request)) > dot(&embed(&filler), &embed(request)) + 0.05);
            assert_eq!(classifier.predict(Query { text: &mail, vector: Some(&vector) }, 0.98).unwrap().label, label);
        }
    }
}

#[test]
fn english_examples_classify_chinese_messages() {
    let examples = [("I want my money back", "refund"), ("When will the parcel arrive", "logistics")];
    let examples = examples.map(|(text, label)| Example { vector: Some(embed(text)), ..Example::shipped(text, label) });
    let classifier = Classifier::train(examples.into(), &[]);
    for (text, label) in [("把钱退给我", Some("refund")), ("包裹什么时候到", Some("logistics")), ("……", None)]
    {
        let prediction = classifier.predict(Query { text, vector: Some(&embed(text)) }, 0.98);
        assert_eq!(prediction.as_ref().map(|prediction| &*prediction.label), label);
    }
}

#[test]
fn a_missing_or_cut_file_is_named() {
    let broken = tempfile::tempdir().unwrap();
    let error = || Embedder::load(broken.path()).err().unwrap().to_string();
    assert!(error().contains("tokenizer.json"));
    std::fs::copy(folder().join("tokenizer.json"), broken.path().join("tokenizer.json")).unwrap();
    let mut start = std::io::Read::take(std::fs::File::open(folder().join("model.safetensors")).unwrap(), 1 << 20);
    std::io::copy(&mut start, &mut std::fs::File::create(broken.path().join("model.safetensors")).unwrap()).unwrap();
    assert!(error().contains("model.safetensors"));
}
