{#
    Every key of the `dedupe` var, by topic, as name: (default, type, description). A type is the
    name of a check in this folder, as `input` is of `input_problems`, with any arguments for it.
    `python -m tools.settings_page` writes docs/settings.md from this table.
#}
{% macro setting_table() %}
    {% set count = {'is': 'number', 'least': 1, 'is_whole': true} %}
    {% set share = {'is': 'number', 'most': 1} %}
    {% set days = {'is': 'number', 'most': 36500, 'may_be_null': true} %}
    {% set hours = {'is': 'number', 'most': 1000000} %}
    {{ return({
        'Inputs': {
            'contacts': (none, 'input', 'The input with a row per contact'),
            'emails': (none, 'input', 'An input of further emails'),
            'phones': (none, 'input', 'An input of further phones'),
            'addresses': (none, 'input', 'An input of further addresses'),
            'everyaction': (none, 'crm', "EveryAction's [synced tables](everyaction.md), as a dict of the inputs `contacts`, `emails`, `phones`, `addresses` and `deduped`"),
            'salesforce': (none, 'crm', "Salesforce's [synced tables](crm-tables.md#salesforce), as a dict of the inputs `contacts` and `leads`"),
            'hubspot': (none, 'crm', "HubSpot's [synced table](crm-tables.md#hubspot), as a dict of the input `contacts`"),
            'civicrm': (none, 'crm', "CiviCRM's [own tables](crm-tables.md#civicrm), as a dict of the inputs `contacts`, `emails`, `phones`, `addresses`, `states` and `countries`"),
            'donors': (none, 'input', 'An input of contacts that survive their merges'),
            'never_merge': (none, 'input', 'An input of contacts that are never merged, in either direction'),
            'opt_outs': (none, 'input', 'An input of contacts that opted out, optionally by `channel`. Contacts that differ merge only after review'),
            'predictions': (none, 'input', 'An input of pairs or clusters from another matcher, such as Splink or Zingg'),
            'truth': (none, 'input', 'An input of `contact_id` and `person_id`, against which accuracy is measured'),
            'identifiers': ({}, 'identifiers', 'Your [own identifiers](input.md#your-own-identifiers), such as a membership number, each as evidence `for`, `against` or `both`'),
            'qualify_ids_by': ([], 'qualifiers', '`[source]`, `[tenant_id]` or both, where ids repeat across them'),
            'max_values_per_contact': (50, count, 'The build stops if a contact has more further emails, phones or addresses'),
        },
        'Normalisation': {
            'day_first': (false, 'boolean', 'Whether 03/04/1980 is the 3rd of April'),
            'default_country': ('us', 'text', 'The country of phones that name none. Quote `"no"`'),
            'extra_nicknames': ([], 'rows', 'Rows of `name`, `nickname` and optionally `confidence` (0 to 1)'),
            'extra_address_abbreviations': ([], 'rows', 'Rows of `word`, `abbreviation` and `kind`'),
            'extra_filler_values': ([], 'rows', 'Rows of `field` and `value` that count as empty. Quote dates'),
            'extra_role_inboxes': ([], 'rows', 'Rows of `username` that belong to no one person'),
            'extra_email_domains': ([], 'rows', 'Rows of `domain`, `canonical_domain` and optionally `ignores_dots` and `ignores_plus_tag`'),
            'extra_common_names': ([], 'rows', 'Rows of `kind` (`first`, `last` or `male`) and `name`'),
            'extra_words': ([], 'words', 'Rows of `list`, `word` and optionally `means`, such as [a title](customizing.md#add-a-title)'),
        },
        'Finding pairs': {
            'blocking_keys': ({}, 'blocking_keys', 'Keys to add, replace or switch off'),
            'max_people_per_value': (10, count, 'An email, phone, address or id that more different names hold identifies no one. More last names at one door are [a crowd](clean-list.md#households)'),
            'max_block_size': (50, dict(count, least=2), 'A larger block is split, or else listed in skipped_blocks'),
            'loose_pairs_per_contact': (0.25, 'number', 'The budget of pairs for each loose key'),
            'min_loose_pairs': (250000, dict(count, least=0), 'The least that this budget can be'),
            'max_contacts_for_wide_keys': (200000, dict(count, least=0), 'In a longer list, the widest keys apply to about this many of its contacts'),
        },
        'Matching and grouping': {
            'rules': ({}, 'rules', 'Rules to add, change or switch off'),
            'review_threshold': (0.05, share, 'The match probability from which a pair goes to review'),
            'cluster_threshold': (0.95, share, 'The match probability from which a pair is linked in contact_clusters'),
            'merge_threshold': (none, dict(share, least=0.5), 'The match probability (0.5 to 1) from which a pair is merged without a rule or a review. Vetoes still hold'),
            'audit_error_rate': (none, dict(share, least=0.0001, most=0.5), 'The share of wrong merges that you accept, such as 0.01. Likely pairs then merge in bulk once a sample of them [passes an audit](audit.md)'),
            'prediction_threshold': (0.5, share, 'The probability from which an outside prediction goes to review'),
            'survivor': ('newest', {'is': 'choice', 'among': ['newest', 'oldest']}, "`newest` (last updated) or `oldest` (first created). With a CRM's tables the default is `oldest`. [Other things](matching.md#who-survives) come first"),
            'max_clashes_per_group': (100000, dict(count, least=0), 'A linked group with more clashing pairs is held as a whole'),
            'promotion_precision': (0.99, share, 'The precision that review_precision asks of a rule before it suggests the high tier'),
        },
        'The clean list': {
            'best_values': ({}, 'best_values', 'How each field of a golden record is [chosen](clean-list.md#the-best-value-of-each-field): `fullest`, `newest`, `survivor` or a list of trusted sources'),
            'own_columns': ({}, 'own_columns', 'The [rule](clean-list.md#your-own-columns) for each of your own columns: `sum`, `min`, `max`, `any`, `all`, `newest`, `list` or `ignore`'),
            'opt_out_columns': (none, 'answers', 'The own columns that keep a person off mailing_list, each with the answer that does: `yes` or `no`. Without it, their names and values show which'),
            'mailing_words': ({'and': 'and', 'dear': 'Dear', 'friend': 'friend', 'resident': 'Current Resident'}, 'mailing_words', "The words of mailing_list's addressee and greeting. Name only those that you change"),
        },
        'Weights and scores': {
            'weights_version': (none, dict(count, most=2147483647), 'The version of the weights to keep to. A new number trains them again, and an old one goes back. Without it, reviews train new versions'),
            'min_tenant_contacts': (2000, count, 'A tenant of this size gets weights of its own'),
            'outgrown_factor': (3, {'is': 'number', 'least': 1}, 'A list that has grown by more than this factor since training is warned of'),
            'weighted_score_weights': ({'last_name': 25, 'first_name': 25, 'address1': 20, 'address2': 10, 'city': 20}, 'score_weights', "Each field's share of weighted_score. Name only those that you change"),
            'weighted_score_losses': ([0.10, 0.30, 0.45, 0.60, 0.90], 'shares', 'The part of its weight that a field loses at 1, 2, 3... edits. More edits lose it all'),
            'weighted_score_nickname_loss': (1.0, 'number', 'A nickname loses this times (1 - its confidence)'),
            'weighted_score_threshold': (75, {'is': 'number', 'most': 100}, 'The rule weighted_score fires above this'),
            'email_name_score_threshold': (0.90, share, 'The rule email_name_score fires from this'),
        },
        'Suspect builds': {
            'max_merge_share': (0.3, share, 'The share of contacts that the merge queue may remove'),
            'max_merge_share_rise': (0.1, share, 'How far that share may rise over the last build that was not flagged for it'),
            'max_shrink_share': (0.2, share, 'The share of the contacts, or of a list, that may vanish without a merge'),
            'min_suspect_contacts': (20, count, 'Fewer merges or lost contacts than this are not flagged, unless a list is emptied'),
            'max_source_age_days': (none, days, 'How old the newest created_at or updated_at may be'),
            'max_unchanged_days': (14, days, 'For how long builds may see the same newest timestamp. `null` switches this off'),
        },
        'Merging': {
            'production_target': (none, 'text', 'The dbt target from which the merge command may merge'),
            'cooling_off_hours': (24, hours, 'How long a reviewer\'s "same" waits before it is merged'),
            'max_build_age_hours': (24, hours, 'The merge command refuses an older build'),
        },
        'The warehouse': {
            'hide_internals': (true, 'boolean', "Build the internal tables in a schema of their own, named as the package's with `_internal` added"),
        },
        'Find before create': {
            'index_for_find': (false, 'boolean', 'Build tables for lookups, with indexes on Postgres'),
            'claim_days': (14, dict(count, most=3650), 'How long lookups remember a created contact that no build has seen'),
        },
    }) }}
{% endmacro %}


{# The settings of the type `crm`, listed apart as every call of setting() needs them. #}
{% macro crm_names() %} {{ return(['everyaction', 'salesforce', 'hubspot', 'civicrm']) }} {% endmacro %}
