"""What the public pages, the paper and the API read. Each takes as many queries for 4 teams as for 32."""
