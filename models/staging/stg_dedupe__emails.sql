{{ config(
    materialized='table' if contact_dedupe.setting('emails') else 'view',
    indexes=contact_dedupe.indexes_on(['contact_key']),
    pre_hook="{{ contact_dedupe.check_input_columns('emails') }}",
    post_hook="{{ contact_dedupe.check_values_per_contact('emails', this) }}"
) }}

{{ contact_dedupe.contact_values('emails', ref('contact_dedupe', 'stg_dedupe__contacts')) }}
