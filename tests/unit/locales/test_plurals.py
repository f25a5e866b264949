"""A player's message that puts a number before a plural noun also has a singular form."""

import re

from tests.support.locales import load_catalogue_parts

NUMBER_BEFORE_PLURAL = re.compile(r"\{(\w+)\} (?:more |fair |test |unseen )?(?!was\b)[a-z]{2,}s\b")
# The number in these messages is a fixed limit or is always above 1.
NEVER_SINGULAR_KEYS = {
    *("bill.ratio", "bill.strokes", "captcha.hold.how", "contrast.fair", "score.overall"),
    *("refusal.text-too-long", "refusal.too-fast", "refusal.too-many-cards"),
    *("refusal.too-many-seats", "refusal.too-many-tabs", "refusal.too-many-match-teams"),
}
# In these messages, the word after the placeholder is a verb.
PLACEHOLDER_BEFORE_VERB_KEYS = {
    *("feedback.pin", "feedback.no-pin", "machine.wrong", "refusal.unlike-measurement", "refusal.empty-team"),
}


def test_no_message_has_plural_noun_after_count_that_can_be_one():
    messages = load_catalogue_parts("en")["player"] | load_catalogue_parts("en")["activities"]
    singular_forms = {
        key: message if isinstance(message, str) else message["one"] for key, message in messages.items()
    }
    keys = {key for key, text in singular_forms.items() if NUMBER_BEFORE_PLURAL.search(text)}
    assert keys - NEVER_SINGULAR_KEYS - PLACEHOLDER_BEFORE_VERB_KEYS == set()
