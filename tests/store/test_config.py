import pytest

CONFIG = ".continuity.toml"


def test_the_packet_limit_is_a_setting(library):
    library.write(CONFIG, "\ufeffPacket-Limit = 800\r\n")
    assert len(library.out("context").encode()) <= 800


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("\npacket_limt = 1\n", f"{CONFIG}:2: warning: unknown key `packet_limt`"),
        ('packet_limit = "big"\n', f"{CONFIG}:1: error: `packet_limit`: write a whole number"),
        ("\n\nreminders = yes\n", f"{CONFIG}:3: error: this is not TOML"),
        ('semantic_model = "/srv/model"\n', "for a folder, set CONTINUITY_SEMANTIC_MODEL"),
        ('decision_folders = ["../other"]\n', "outside the repository"),
        ('[links."a.md"]\npath = ["src"]\n', "unknown key `path`"),
    ],
)
def test_a_wrong_setting_is_named_and_the_packet_still_comes(library, text, expected):
    library.write(CONFIG, text)
    assert expected in library.out("check", code=None)
    assert "Send notices by email" in library.out("context")
