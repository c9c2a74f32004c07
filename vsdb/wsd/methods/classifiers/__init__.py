"""The methods `svm`, `logreg`, `nb`, `tree` and `mlp`: the classifiers of Cardellino and Alonso i Alemany."""
