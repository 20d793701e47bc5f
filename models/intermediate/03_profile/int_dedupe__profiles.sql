{{ contact_dedupe.build_profiles(
    contacts=ref('contact_dedupe', 'int_dedupe__contacts'),
    emails=ref('contact_dedupe', 'int_dedupe__emails'),
    phones=ref('contact_dedupe', 'int_dedupe__phones'),
    addresses=ref('contact_dedupe', 'int_dedupe__addresses')
) }}
