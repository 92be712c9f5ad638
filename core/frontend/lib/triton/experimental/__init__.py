"""Parts of Triton whose interfaces may still change."""
