models:
  - name: int_dedupe__links
    description: >
      One row per pair that could join a merge group or a cluster, or shows that a namesake is near.

  - name: int_dedupe__components
    description: >
      One row per linked contact, with its connected component. No group or cluster spans two, so
      conflicts are sought only within one.

  - name: int_dedupe__clashing_values
    description: One row per contact and vetoing field in which its component holds another value.

  - name: int_dedupe__conflicts
    description: >
      One row per pair of one component that may not share a merge group, and whether it may share a
      cluster.

  - name: int_dedupe__contested_links
    description: >
      One row per merge link in a component that has a conflict, and a second row where a reviewer
      made the link.

  - name: int_dedupe__regions
    description: >
      One row per node of the contested links, with its region: the linked nodes that conflict with
      the same others.

  - name: int_dedupe__merge_links
    description: >
      One row per link that asks for a merge, with its strength and any reason to hold it.

  - name: int_dedupe__merge_groups
    description: One row per linked contact, with its merge group. No group holds a conflict.

  - name: int_dedupe__clusters
    description: >
      One row per linked contact, with its cluster: merge groups, joined further by high scores.

  - name: int_dedupe__members
    description: One row per contact in a cluster of two or more, with its rank and its survivors.

  - name: int_dedupe__cluster_ids
    description: >
      One row per living contact, with the cluster id that carries on from earlier builds.
