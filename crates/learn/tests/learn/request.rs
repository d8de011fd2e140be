use baton_learn::{Classifier, Example, Keywords, gist, request};

#[test]
fn a_mail_is_read_for_what_it_asks() {
    let asked = "The lid of my kettle cracked after two days, and I would like my money back.";
    let cases = [
        (
            format!("Dear Customer Service Team,\n\n{asked}\n\nKind regards,\nHead of Invoicing\nTel 020 7946 0000"),
            asked.to_owned(),
        ),
        (format!("Lid\r\nHi,\r\n{asked}\r\nSent from my iPhone"), format!("Lid {asked}")),
        (
            format!(
                "{asked}\n\nAccounts Payable\nNorth Depot\n\nThis email is confidential and intended for its recipient."
            ),
            asked.to_owned(),
        ),
        (format!("{asked}\nThanks\nAccounts\n\nP.S. The box was wet."), format!("{asked} P.S. The box was wet.")),
        (
            format!(
                "Dear Sir or Madam, {asked} Best regards, Accounts Payable, North Depot. This message is confidential and meant for one reader."
            ),
            asked.to_owned(),
        ),
        (
            format!("{asked}\nCheers\nAccounts\n\nCould you also cancel my second order?"),
            format!("{asked} Could you also cancel my second order?"),
        ),
        (
            "尊敬的客服：\n水壶的盖子用了两天就裂了，请给我退款。\n此致\n敬礼\n财务部 发票专员".into(),
            "水壶的盖子用了两天就裂了，请给我退款。".into(),
        ),
    ];
    for (mail, expected) in cases {
        assert_eq!(gist(&mail), expected);
    }
}

#[test]
fn no_request_is_taken_for_a_greeting_or_a_footer() {
    assert_eq!(gist("Hi, parcel is late\nOrder 123"), "parcel is late Order 123");
    for text in [
        "Hello\nHi",
        "Account\n\nPlease unsubscribe me, and keep my address confidential.",
    ] {
        assert_eq!(Vec::from_iter(request(text).split_whitespace()), Vec::from_iter(text.split_whitespace()));
    }
}

#[test]
fn neither_a_signature_nor_small_words_are_reasons() {
    let classifier = Classifier::train(
        vec![
            Example::confirmed("1", "I want to return it in the box", "refund"),
            Example::confirmed("2", "invoice receipt accounts payable department", "invoice"),
        ],
        &[],
    );
    let mail = "Hello,\nI want to return it in a week.\nRegards,\nAccounts payable department\nInvoice receipt desk";
    assert_eq!(classifier.predict(mail, 0.9).unwrap().label, "refund");
    assert_eq!(Vec::from_iter(classifier.evidence(mail, "refund").into_iter().map(|span| &mail[span])), ["return"]);
    assert_eq!(classifier.nearest(mail, 1)[0].example.id, "1");
}

#[test]
fn a_group_is_named_by_whole_words_in_both_languages() {
    let english = ["My gift card is empty", "The gift card was refused", "Where is my parcel?", "My parcel is late"];
    assert_eq!(Keywords::among(english).of(english[..2].iter().copied()), ["gift card"]);
    let chinese = ["我的优惠券用不了", "优惠券过期了吗", "快递到哪里了", "快递太慢"];
    assert_eq!(Keywords::among(chinese).of(chinese[..2].iter().copied()), ["优惠券"]);
}
