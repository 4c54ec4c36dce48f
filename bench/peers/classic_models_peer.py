"""scikit-learn's answers for kNN, logistic regression, naive Bayes and PCA.

usage: classic_models_peer.py < CASES.json      (a list of {train, test, labels, weights})
"""

import json
import sys

import numpy as np
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler


def answers(case):
    train, test, labels, weights = (np.array(case[key]) for key in ("train", "test", "labels", "weights"))
    scaler = StandardScaler().fit(train)
    scaled_train, scaled_test = scaler.transform(train), scaler.transform(test)
    pca = PCA(0.924, svd_solver="full").fit(scaled_train)
    logistic = LogisticRegression(alpha=10, tol=1e-10, max_iter=1000)
    found = {
        "distance": KNeighborsClassifier(5, weights="distance").fit(train, labels).predict_proba(test),
        "uniform": KNeighborsClassifier(100).fit(scaled_train, labels).predict_proba(scaled_test),
        "logistic": logistic.fit(scaled_train, labels, weights).predict_proba(scaled_test),
        "bayes": GaussianNB().fit(train, labels, weights).predict_proba(test),
        "shares": pca.explained_variance_ratio_,
        "scores": pca.transform(scaled_test),
    }
    return {name: values.ravel().tolist() for name, values in found.items()}


print(json.dumps([answers(case) for case in json.load(sys.stdin)]))
