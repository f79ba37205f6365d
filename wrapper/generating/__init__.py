"""Write a wrapper: a rule file that finds one table again on later pages."""
