import html
import re


def test_missed_common_words_are_practised_on_a_board_that_hides_them(visitor):
    visitor.start()
    common = visitor.stored_round().answers.common
    visitor.guess("parole")
    visitor.do("end")
    form = next(f for f in visitor.get().text.split("<form") if "Practise missed words" in f)
    fields = {n: html.unescape(v) for n, v in re.findall('name="(.*?)" value="(.*?)"', form, re.S)}
    visitor.start(**{"board": "", **fields})
    hidden = {answer.word for answer in visitor.stored_round().answers.hidden}
    assert len(hidden) == 5
    assert "laptop" in hidden
    assert hidden <= common - {"parole"}
