"""Templates, scripts and models become a folder that any static host can serve."""

from lafz.site.writing import check_output, write_site

__all__ = ["check_output", "write_site"]
