{{ contact_dedupe.normalize_addresses(ref('contact_dedupe', 'stg_dedupe__addresses')) }}
