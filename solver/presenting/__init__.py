"""Answers as people see them: words, pictures and pages."""
