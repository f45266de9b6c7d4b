compatibility: BACKWARD
subjects:
  payments-value: { compatibility: FULL_TRANSITIVE }
  customers-value: { compatibility: BACKWARD_TRANSITIVE }
