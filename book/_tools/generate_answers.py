"""Ask a small language model some arithmetic, many times over, and write arithmetic.csv.

This is the record of how the table was made. Nothing imports it, and the book never
needs the model. To run it, in an environment of its own:

    pip install torch==2.13.0 transformers==5.27.1
    python book/_tools/generate_answers.py

It downloads SmolLM2-135M-Instruct (Hugging Face; Apache 2.0), and takes about five
minutes on one core. It is seeded, but another processor may round differently and so
draw other samples.

Prompt
    The model's chat template, with its default system message. The user asks "What is
    37 + 45?", and the reply is begun for the model with "37 + 45 =".
Sampling
    Six tokens in bfloat16, from the model's whole distribution at temperature 1, with no
    top-k or top-p cut. The `greedy` reply takes the likeliest token at each step.
Parsing
    The answer is the whole number, in plain digits, that opens the reply. A reply that
    opens with anything else (a word, "?", "62.5", "1,137", a number still unfinished)
    leaves its cell empty.
"""

import csv
import itertools
import operator
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
TABLE = Path(__file__).parents[2] / "src/votelab/answers/arithmetic.csv"
SEED = 0
SAMPLES = 63
TOKENS = 6
QUESTIONS_OF_EACH_KIND = 120

ONE_DIGIT, TWO_DIGITS = range(2, 10), range(10, 100)
# Two easier kinds and two harder, chosen by the accuracy of single samples in a pilot.
KINDS = {
    "short sum": (TWO_DIGITS, "+", ONE_DIGIT),
    "times table": (range(2, 13), "*", range(2, 13)),
    "long sum": (TWO_DIGITS, "+", TWO_DIGITS),
    "difference": (TWO_DIGITS, "-", TWO_DIGITS),
}
OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul}
WHOLE_NUMBER = re.compile(r"\s*(-?[0-9]+)(?![0-9]|[.,/][0-9]|\Z)")


def questions(rng: random.Random) -> Iterator[tuple[str, str, int]]:
    """Yield (question, kind, truth). No question repeats, and no truth is negative."""
    for kind, (firsts, sign, seconds) in KINDS.items():
        work_out = OPERATIONS[sign]
        pairs = [p for p in itertools.product(firsts, seconds) if work_out(*p) >= 0]
        for first, second in rng.sample(pairs, QUESTIONS_OF_EACH_KIND):
            yield f"{first} {sign} {second}", kind, work_out(first, second)


def replies(model: Any, tokenizer: Any, question: str) -> list[str]:
    """Return the greedy reply, and then `SAMPLES` sampled ones."""
    chat = [{"role": "user", "content": f"What is {question}?"}]
    opening = tokenizer.apply_chat_template(
        chat, tokenize=False, add_generation_prompt=True
    )
    unread = tokenizer(f"{opening}{question} =", return_tensors="pt").input_ids
    cache = None
    # Replies that are the same so far share one row of the model's work.
    row_of_reply = torch.zeros(1 + SAMPLES, dtype=torch.long)
    tokens = []
    for _ in range(TOKENS):
        output = model(unread, cache=cache, logits_to_keep=1)
        chances = output.logits[:, -1].float().softmax(dim=1)
        token = draw(chances.cumsum(dim=1)[row_of_reply])
        token[0] = chances[row_of_reply[0]].argmax()
        tokens.append(token)
        branches, row_of_reply = torch.stack([row_of_reply, token], dim=1).unique(
            dim=0, return_inverse=True
        )
        cache = output.past_key_values
        cache.batch_select_indices(branches[:, 0])
        unread = branches[:, 1:]
    return list(tokenizer.batch_decode(torch.stack(tokens, dim=1)))


def draw(cumulative: Any) -> Any:
    """Draw one token for each row of cumulative chances, independently."""
    lots = torch.rand(len(cumulative), 1) * cumulative[:, -1:]
    return torch.searchsorted(cumulative, lots)[:, 0]


def parse(reply: str) -> int | None:
    found = WHOLE_NUMBER.match(reply)
    return int(found[1]) if found else None


def main() -> None:
    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForCausalLM.from_pretrained(MODEL, dtype=torch.bfloat16)
    torch.manual_seed(SEED)
    samples = [f"sample_{number}" for number in range(1, SAMPLES + 1)]
    rows = [
        [question, kind, truth, *map(parse, replies(model, tokenizer, question))]
        for question, kind, truth in questions(random.Random(SEED))
    ]
    with TABLE.open("w", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerows([["question", "kind", "truth", "greedy", *samples], *rows])


if __name__ == "__main__":
    main()
