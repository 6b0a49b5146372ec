from itertools import product
from math import log2
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver import ArrayList, HashSet, LinkedList, TreeSet, Trie
from solver.dictionaries import STRATEGIES, Question

letters = st.text("abc", min_size=1, max_size=4)


@pytest.mark.parametrize("strategy", STRATEGIES.values())
@given(st.lists(letters), letters)
def test_answers_both_questions(strategy, words, asked):
    dictionary = strategy.of(words)
    assert (asked in dictionary) == (asked in words)
    assert dictionary.has_prefix(asked) == any(word.startswith(asked) for word in words)


@pytest.mark.parametrize("strategy", [ArrayList, LinkedList, TreeSet])
@given(st.lists(letters, unique=True), st.lists(st.builds(Question, letters, st.booleans())))
def test_comparisons_are_the_words_that_a_lookup_really_reads(strategy, words, questions):
    read = set()

    def noting(method):
        def compare(word, other):
            read.add(str(word))
            return method(word, other)

        return compare

    class NoisyWord(str):
        __eq__, __lt__, startswith = map(noting, (str.__eq__, str.__lt__, str.startswith))
        __hash__ = str.__hash__

    dictionary = strategy.of(map(NoisyWord, words))
    observed = []
    for question in questions:
        read.clear()
        ask = dictionary.__contains__ if question.whole_word else dictionary.has_prefix
        ask(question.letters)
        observed.append(len(read))
    assert strategy.of(words).comparisons(questions) == observed


@pytest.mark.parametrize("strategy", [HashSet, Trie])
def test_structures_that_compare_no_words_say_so(strategy):
    assert strategy.of(["a"]).comparisons([Question("a", True)]) is None


@pytest.mark.parametrize("arrange", [list.sort, list.reverse, Random(1).shuffle])
def test_the_tree_stays_balanced_in_any_order(arrange):
    words = ["".join(word) for word in product("abcdefgh", repeat=4)]
    arrange(words)
    depths = TreeSet.of(words).comparisons([Question(word, True) for word in words])
    assert max(depths) <= 1.45 * log2(len(words))
