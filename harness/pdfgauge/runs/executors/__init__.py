"""Where a run's jobs are carried out: in local workers, or on a Dask cluster."""
