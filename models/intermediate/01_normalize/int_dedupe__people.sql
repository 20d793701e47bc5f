{{ contact_dedupe.normalize_people(ref('contact_dedupe', 'stg_dedupe__contacts')) }}
