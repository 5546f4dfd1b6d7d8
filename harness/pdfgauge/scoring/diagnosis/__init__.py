"""Why an output is wrong: the causes of its errors, and findings in plain words."""
