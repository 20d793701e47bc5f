{{ config(indexes=contact_dedupe.indexes_on(['contact_key'])) }}

{{ contact_dedupe.normalize_people(ref('contact_dedupe', 'stg_dedupe__contacts')) }}
