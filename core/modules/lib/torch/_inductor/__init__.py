"""What the code that Inductor generates imports, so that it can be pasted and run."""
