{{ contact_dedupe.normalize_emails(ref('contact_dedupe', 'stg_dedupe__emails')) }}
