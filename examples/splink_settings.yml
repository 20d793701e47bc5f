# Sends the pairs that splink_predictions.py stored to review. In a dbt project, these lines go
# under `vars: dedupe:`.
predictions:
  table: [splink, pairs]
prediction_threshold: 0.9
