{# Every setting of the `dedupe` var, with its default. docs/settings.md explains them. #}
{% macro default_settings() %}
    {{ return({
        'contacts': none,
        'emails': none,
        'phones': none,
        'addresses': none,
        'everyaction': none,
        'donors': none,
        'never_merge': none,
        'opt_outs': none,
        'predictions': none,
        'truth': none,

        'qualify_ids_by': [],
        'day_first': false,
        'default_country': 'us',
        'max_values_per_contact': 50,

        'extra_nicknames': [],
        'extra_address_abbreviations': [],
        'extra_filler_values': [],
        'extra_role_inboxes': [],
        'extra_email_domains': [],
        'extra_common_names': [],

        'max_people_per_value': 10,
        'max_block_size': 50,
        'loose_pairs_per_contact': 0.25,
        'min_loose_pairs': 250000,
        'max_contacts_for_wide_keys': 200000,
        'blocking_keys': {},

        'rules': {},
        'survivor': 'newest',
        'max_clashes_per_group': 100000,

        'max_merge_share': 0.3,
        'max_merge_share_rise': 0.1,
        'max_shrink_share': 0.2,
        'min_suspect_contacts': 20,
        'max_source_age_days': none,
        'max_unchanged_days': 14,

        'production_target': none,
        'cooling_off_hours': 24,
        'max_build_age_hours': 24,

        'index_for_find': false,
        'claim_days': 14,

        'weights_version': 1,
        'min_tenant_contacts': 2000,
        'outgrown_factor': 3,
        'review_threshold': 0.05,
        'cluster_threshold': 0.95,
        'merge_threshold': none,
        'prediction_threshold': 0.5,
        'promotion_precision': 0.99,

        'weighted_score_weights': {
            'last_name': 25, 'first_name': 25, 'address1': 20, 'address2': 10, 'city': 20
        },
        'weighted_score_losses': [0.10, 0.30, 0.45, 0.60, 0.90],
        'weighted_score_nickname_loss': 1.0,
        'weighted_score_threshold': 75,
        'email_name_score_threshold': 0.90,
    }) }}
{% endmacro %}


{# In this project, and never in one that installs it, the demo seeds stand in for the inputs. #}
{% macro demo_settings() %}
    {{ return({
        'contacts': {'model': 'dedupe_demo_contacts'},
        'emails': {'model': 'dedupe_demo_emails'},
        'phones': {'model': 'dedupe_demo_phones'},
        'addresses': {'model': 'dedupe_demo_addresses'},
        'truth': {'model': 'dedupe_demo_truth'},
        'max_unchanged_days': none,
    }) }}
{% endmacro %}
