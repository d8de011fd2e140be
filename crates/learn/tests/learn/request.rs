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
    for text in ["Hello\nHi", "Account\n\nPlease unsubscribe me, and keep my address confidential."] {
        assert_eq!(Vec::from_iter(request(text).split_whitespace()), Vec::from_iter(text.split_whitespace()));
    }
}

#[test]
fn in_doubt_the_text_is_kept() {
    let praise = "I have always enjoyed your lovely catalogue and the care that you take.";
    for mail in [
        format!(
            "Hello,\n\n{praise}\n\nOrder number 88231\n\nThe kettle is not wanted any more. Returning it for a full refund.\n\nAnna"
        ),
        format!("{praise}\n\nRe: order 88231\n\nThe kettle went back by registered post. Please refund our money."),
        format!("{praise}\n-----\nThe kettle leaks at the bottom and is of no use at all. Refund wanted."),
        format!("{praise}\n\nThis email is intended as formal notice that I cancel, and expect a refund."),
        format!("{praise} The mug says best wishes on the front, but I want a refund."),
        "Order 5512\nHi team,\nThank you!\n\nThe kettle came today and is the wrong one. Refund the money to the card."
            .into(),
        "水壶的盖子用了两天就裂了，实在没有办法继续使用。\n此致\n敬礼\n\n上一封邮件没人回，请给我办理 refund。".into(),
    ] {
        assert!(gist(&mail).to_lowercase().contains("refund"), "{mail}");
    }
    assert_eq!(gist("Where is my parcel?\n\nAnna\nHead of Refunds and Returns"), "Where is my parcel?");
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
