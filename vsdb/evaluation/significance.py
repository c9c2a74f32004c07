"""Paired comparison of two runs on the instances and lemmas that they share."""

from __future__ import annotations

from typing import Any

import numpy as np
from scipy import stats

from vsdb.evaluation import METRICS
from vsdb.queries import sql
from vsdb.store import Store


def compare(store: Store, run_id: int, against: int) -> list[dict[str, Any]]:
    """The paired test of recall, by instance, and of each mean over lemmas. Unrelated runs have none."""
    credits = np.array(store.rows(sql("paired_credits"), [run_id, against]), np.float64)
    if not len(credits):
        return []
    lemmas = store.rows(sql("paired_lemma_scores"), [run_id, against])
    pairs = {"recall": credits} | {
        f"lemma_{name}": np.array([(a[name], b[name]) for a, b in lemmas], np.float64) for name in METRICS
    }
    return [
        {"run_id": run_id, "against": against, "metric": metric, "pairs": len(own)}
        | paired(own[:, 0] - own[:, 1])
        for metric, own in pairs.items()
        if len(own)
    ]


def paired(differences: np.ndarray[Any, Any]) -> dict[str, float | None]:
    """The mean of paired differences, its 95% t interval, and Wilcoxon's two-sided p-value.

    Where all have the same size, as with right and wrong answers, that is McNemar's exact test.
    """
    mean = float(differences.mean())
    changed = np.round(differences, 12)
    changed = changed[changed != 0]
    if not len(changed):
        p_value = 1.0
    elif len(np.unique(np.abs(changed))) == 1:
        p_value = stats.binomtest(int((changed > 0).sum()), len(changed)).pvalue
    else:
        p_value = stats.wilcoxon(changed).pvalue
    low = high = None
    if len(differences) > 1:
        margin = float(stats.t.ppf(0.975, len(differences) - 1) * stats.sem(differences))
        low, high = mean - margin, mean + margin
    return {"difference": mean, "low": low, "high": high, "p_value": float(p_value)}
