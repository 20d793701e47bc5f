{{ config(
    materialized='table' if contact_dedupe.setting('addresses') else 'view',
    indexes=contact_dedupe.indexes_on(['contact_key']),
    pre_hook="{{ contact_dedupe.check_input_columns('addresses') }}",
    post_hook="{{ contact_dedupe.check_values_per_contact('addresses', this) }}"
) }}

{{ contact_dedupe.contact_values('addresses', ref('contact_dedupe', 'stg_dedupe__contacts')) }}
