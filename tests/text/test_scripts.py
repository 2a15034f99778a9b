import pytest

from modeling_mts.text.chinese_script import in_script_of
from modeling_mts.text.words import is_chinese, language_of


@pytest.mark.parametrize(
    ("source", "written", "wanted"),
    [
        ("開業於台北", "是位于台北的企业", "是位於台北的企業"),
        ("开业", "是一家企業", "是一家企业"),
        ("Café", "Café", "Café"),
    ],
)
def test_added_characters_follow_the_sources_script(source, written, wanted):
    assert in_script_of(source, written) == wanted


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("与Harbour Blend Tea Company合并", "zh"),
        ("She taught at Beijing Normal University (北京师范大学) and then moved abroad.", "en"),
        ("Opened a café. Sent a résumé to the owner.", "en"),
        ("db timeout w/ retries, restarted w/o loss", "en"),
        ("Stocznia została założona. Spłonęła dwa lata później.", None),
        ("Tersane açıldı ve iki yıl sonra yandı.", None),
        ("Galangan kapal dibuka pada musim panas dan terbakar.", None),
        ("Верфь открылась и сгорела.", None),
        ("造船所が開業しましたが、のちに焼けました。", None),
    ],
)
def test_the_language_is_told_from_the_text(text, language):
    assert language_of(text) == language and is_chinese(text) == (language == "zh")
