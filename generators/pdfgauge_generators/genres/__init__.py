"""Fixtures that imitate kinds of real document, such as papers, invoices and slides."""
