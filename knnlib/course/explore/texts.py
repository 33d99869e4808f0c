"""An explorer of search in the dictionary: by shared words, and by meaning."""

from textwrap import fill, shorten

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.metrics.pairwise import cosine_similarity

from ...arrays import Array
from ...datasets import embed, load_definitions
from ..figures import BLUE, GRAY, ORANGE, marks, panels, tint
from .controls import menu, slider
from .explorer import Explorer

QUERIES = (
    "nothing to do and the hours drag",
    "sad because you miss home",
    "it tells you how hot or cold it is",
    "a doctor listens to your heart with it",
    "your belly button",
    "a bird that hoots and hunts at night",
    "the joint in the middle of your arm",
    "it keeps the rain off your head",
    "it carries its house on its back and moves slowly",
)
SHOWN = 4


def meaning(*queries: str) -> Explorer:
    """Search the dictionary in two ways. Queries of your own need the `embed` extra."""
    queries, entries = queries or QUERIES, load_definitions()
    texts = entries["definition"]
    by_meaning = cosine_similarity(embed(queries), embed(texts))
    by_words = {
        name: cosine_similarity(recipe.fit(texts).transform(queries), recipe.transform(texts))
        for name, recipe in {"TF-IDF": TfidfVectorizer(), "word counts": CountVectorizer()}.items()
    }
    canvas, first, second = panels(1, 1)
    for ax, left in zip(canvas.axes, (0.02, 0.52), strict=True):
        ax.set(position=(left, 0.01, 0.46, 0.78), xlim=(0, 1), ylim=(1, 0))
        ax.set_axis_off()

    def draw(query: int, rival: str) -> str:
        asked = f"Query {query}: “{shorten(queries[query - 1], 65, placeholder='…')}”"
        first.text(0, -0.125, asked, va="top", size=13, gid="note")
        theirs = results(first, rival, entries, by_words[rival][query - 1], ORANGE)
        ours = results(second, "embeddings", entries, by_meaning[query - 1], BLUE)
        return f"Shared words find {theirs}, and meaning finds {ours}"

    description = (
        f"Two lists of the {SHOWN} dictionary entries most like the query, each with a bar for its "
        "cosine similarity. One list is found by shared words, and the other by embeddings."
    )
    controls = {
        "query": slider("query", range(1, len(queries) + 1), 1),
        "rival": menu("shared words by", list(by_words)),
    }
    return Explorer(canvas, draw, description, controls)


def results(ax: Axes, name: str, entries: pd.DataFrame, similarity: Array, color: str) -> str:
    """List the most similar entries, and return the first one's word."""
    rows = np.argsort(-similarity.round(9), kind="stable")[:SHOWN]
    found = entries.assign(similarity=similarity).iloc[rows].query("similarity > 0")
    ax.text(0, 0, f"By {name}", va="top", color=GRAY)
    ax.text(1, 0, "similarity", va="top", ha="right", color=GRAY)
    for place, entry in enumerate(found.itertuples()):
        top = 0.085 + 0.23 * place
        marks.boxes(ax, 0, 1, top, top + 0.074, fc=tint(GRAY, 0.1))
        marks.boxes(ax, 0, entry.similarity, top, top + 0.074, fc=tint(color, 0.4))
        ax.text(0.01, top + 0.037, entry.word, va="center", weight="bold", gid="word")
        ax.text(1, top + 0.037, f"{entry.similarity:.2f}", va="center", ha="right")
        definition = fill(entry.definition, 39, max_lines=2, placeholder="…")
        ax.text(0.01, top + 0.08, definition, va="top")
    return f"“{found['word'].iloc[0]}”" if len(found) else "nothing"
