from fleetforge.files.documents import toml_comments


def test_a_hash_in_a_string_is_no_comment():
    text = '# top\na = "#1 \\" #2" # it\'s mine\nb = \'#3\'\nc = """\n# 4\n"""\n'
    assert toml_comments(text) == ["# top", "# it's mine"]
