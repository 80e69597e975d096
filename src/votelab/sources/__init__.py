"""Files and fitted models become tables of votes."""
