"""The networks for kinds, traits, the roles of rows and titles: their features, files, training and evaluation."""
