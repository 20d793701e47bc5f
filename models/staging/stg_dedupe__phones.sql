{{ config(
    materialized='table' if contact_dedupe.setting('phones') else 'view',
    indexes=contact_dedupe.indexes_on(['contact_key']),
    pre_hook="{{ contact_dedupe.check_input_columns('phones') }}",
    post_hook="{{ contact_dedupe.check_values_per_contact('phones', this) }}"
) }}

{{ contact_dedupe.contact_values('phones', ref('contact_dedupe', 'stg_dedupe__contacts')) }}
