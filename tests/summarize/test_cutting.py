import pytest

from modeling_mts.summarize.cutting.forms import safe_forms, text_of
from modeling_mts.text.sentences import split_sentences
from modeling_mts.text.tidy import tidy


def forms(sentence):
    return {text_of(sentence, form) for form in safe_forms(sentence)}


@pytest.mark.parametrize(
    ("sentence", "short"),
    [
        (
            "In 1990, she joined the Oslo Philharmonic, where she stayed for years.",
            "In 1990, she joined the Oslo Philharmonic",
        ),
        ("Lind, who had trained in Paris, opened a studio.", "Lind opened a studio."),
        ("However, the yard (founded in 1901) was sold.", "the yard was sold."),
        ("He moved to Bergen in 1950 and opened a shop there.", "He moved to Bergen in 1950"),
        ("The bridge opened on May 4, 1961, replacing a ferry.", "The bridge opened on May 4, 1961"),
        ("1994年，茶社迁至中山路，并开设了分店。", "1994年，茶社迁至中山路"),
    ],
)
def test_an_aside_or_a_trailing_clause_can_go(sentence, short):
    assert short in forms(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "He took the money from the fund, which he denied.",
        "The mayor took a bribe in 2010, prosecutors alleged in court.",
        "The ship sank off the coast, according to early reports.",
        "Gray was charged with fraud in 2018, and was later cleared of all charges.",
        "The firm announced record profits in May, which turned out to be fabricated.",
        "The court found the firm guilty on two counts but let it keep its licence.",
        "The board agreed to sell the plant when the market recovers.",
        "He (allegedly) stole the car.",
        "She did not resign from the board because of the scandal.",
        "The firm will close the plant in May, unless a buyer is found.",
        "He was the first man to win the prize while serving as mayor.",
        "She wrote and directed the film.",
        "He died in Paris two days after the wedding party.",
        "The hall built in 1850, which stood by the river, was sold.",
        "They visited Oslo, Bergen, and Tromsø last year.",
        'She sang "Stay with me, when the night comes" at the gala.',
        "The ministry announced that the old bridge, which dates from 1901, is closed.",
        "Eva Berg tells a friend, who is a clerk, that the yard is sold.",
        "The charred remains of a boat, named Orla by its crew, are found.",
        "He was born on May 4, 1961.",
        "At least 14 people died at the base when the roof of the hall fell in.",
        "The regulator approved the merger on Monday, provided that it sells two depots.",
        "The firm closed all of its northern shops, excluding the one in Sund.",
        "The toll from the flood was put at 40, later corrected to 12.",
        "The toll from the flood was put at 40, which later fell to 12.",
        "He was convicted of fraud in 2010, but cleared on appeal.",
        "The firm posted a result of USD (4.2) million.",
        "监管部门批准了两家公司的合并，前提是出售两座仓库。",
        "指挥部通报死亡人数为四十人，后更正为十二人。",
        "2010年，他出任该公司的董事长，但其后予以否认。",
        "《青屿港口协定》的签署和生效，标志着争端结束。",
        "虽然1993年新线开通了两个车站，2002年延伸一站，工程仍然停顿。",
        "据报道，他在2010年收受了贿赂。",
        "2010年公司在上海成立之后，他便离开了。",
        "2010年他并未出任董事长，因为身体欠佳。",
        "2018年，她在节目中宣布由于演出方面的工作日渐增加，将从公司辞职。",
    ],
)
def test_no_cut_changes_the_claim_or_breaks_the_sentence(sentence):
    assert forms(sentence) == {sentence}


def test_a_character_in_a_name_is_no_denial():
    assert "1956年他在莫斯科创办了工厂" in forms("1956年他在莫斯科创办了工厂，次年增设两条生产线。")


def test_sentences_end_only_where_they_do():
    parts = [
        "Dr. J. R. Lind left the U.S. in May.",
        'She said "It broke. We fixed it."',
        "It was a record!",
        "We sold it to Yahoo! Japan.",
        "It rose 1.5%.",
        "工厂关闭。",
        "1990年重开。",
    ]
    assert split_sentences(" ".join(parts)) == parts


def test_tokenized_text_is_tidied_and_other_text_is_not():
    assert tidy("BP 's well -LRB- $ 2bn -RRB- is `` dead '' , they say .") == 'BP\'s well ($2bn) is "dead", they say.'
    assert tidy("BP 's well burns . Two are missing") == "BP's well burns. Two are missing"
    assert tidy("1990 年 ， 他 加入 New York 乐团 。") == "1990年，他加入New York乐团。"
    assert tidy("Ratio 1 : 2 held.") == "Ratio 1 : 2 held."
