"""Krippendorff's alpha and Fleiss' kappa for a CSV of item, rater and label, with no intervals."""

import json
import sys

import krippendorff
import pandas
from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa

labels = pandas.read_csv(sys.argv[1])
labels["code"] = pandas.factorize(labels["label"])[0]
table = labels.pivot(index="item", columns="rater", values="code").to_numpy()
alpha = krippendorff.alpha(table.T, level_of_measurement="nominal")
print(json.dumps({"krippendorff_alpha": alpha, "fleiss_kappa": fleiss_kappa(aggregate_raters(table)[0])}))
