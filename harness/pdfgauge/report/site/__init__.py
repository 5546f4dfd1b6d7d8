"""The published report: a static site, and report.md."""
