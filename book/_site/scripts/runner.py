"""Runs a reader's answer in the page, as its cell would run in Jupyter."""

import sys
import traceback

import numpy as np

import votelab as vl
from votelab.teaching.exercises import verdict


def run(code: str, number: str, name: str) -> str:
    names = {"__name__": "__main__", "np": np, "vl": vl}
    try:
        exec(compile(code, "<answer>", "exec"), names)
        if name not in names:
            return f"Exercise {number}: not yet. Your code must define {name}."
        return verdict(number, names[name])
    except SyntaxError as error:
        return f"{type(error).__name__} on line {error.lineno}: {error.msg}"
    except BaseException as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == "<answer>"]
        where = f" on line {lines[-1]}" if lines else ""
        return f"{type(error).__name__}{where}: {error!s:.500}"
    finally:
        sys.stdout.flush()
