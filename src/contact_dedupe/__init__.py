"""Carries files into and out of the contact_dedupe dbt project, which makes every decision."""
