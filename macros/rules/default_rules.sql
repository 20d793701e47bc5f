{#
    The rules. One fires when all its conditions hold:

      <field>: a level, or a list of which any will do (see `levels`; `missing` is one too)
      shares:  identifiers, of which the pair must have one in common. For a medium rule, an
               unverified phone will do
      is_bare: neither has an email, phone, year of birth, street or national id
      flagged_by: weighted_score or email_name_score

    `high` merges without review unless a veto holds it, `medium` goes to review, `off` does neither.
    The `rules` setting changes any of these and adds others.
#}
{% macro default_rules() %}
    {% set same_name = {'first_name': 'exact', 'last_name': 'exact'} %}
    {% set not_inherited = {'inherited_name': ['missing', 'unlikely']} %}
    {% set any_identifier = ['email', 'phone', 'birth_date', 'address', 'own_id'] %}
    {{ return({
        'same_name_and_email': dict(same_name, tier='high', shares='email', **not_inherited),
        'same_name_and_phone': dict(same_name, tier='high', shares='phone', **not_inherited),
        'same_name_and_birth_date': dict(same_name, tier='high', shares='birth_date', **not_inherited),
        'same_name_and_address': dict(same_name, tier='high', shares='address', **not_inherited),
        'same_name_and_own_id': dict(same_name, tier='high', shares='own_id'),
        'same_email_and_last_name_typo': dict(
            tier='high', first_name='exact', last_name='typo', shares='email', **not_inherited
        ),

        'parent_or_child': dict(same_name, tier='medium', inherited_name='plausible', shares=['email', 'phone', 'address']),
        'same_name_and_building': dict(same_name, tier='medium', address=['different_unit', 'shared']),
        'same_name_and_national_id': dict(same_name, tier='medium', shares='national_id'),
        'same_name_and_unverified_phone': dict(same_name, tier='medium', phone='unverified'),
        'same_name_and_username': dict(
            same_name, tier='medium', email=['domain_slip', 'username', 'numbered_name', 'username_from_name']
        ),
        'same_name_and_organization': dict(same_name, tier='medium', organization='exact'),
        'same_name_and_nothing_else': dict(
            same_name, tier='medium', is_bare=true, area=['missing', 'same_zip', 'same_city'],
            birth_date=['missing', 'partial']
        ),
        'first_initial': dict(tier='medium', first_name='initial', last_name='exact', shares=any_identifier),
        'nickname': dict(tier='medium', first_name='nickname', last_name='exact', shares=any_identifier),
        'first_name_typo': dict(
            tier='medium', first_name=['typo', 'lookalike', 'respelt'], last_name='exact', shares=any_identifier
        ),
        'last_name_typo': dict(tier='medium', first_name='exact', last_name=['typo', 'respelt'], shares=any_identifier),
        'respelt_name': dict(
            tier='medium', first_name=['respelt', 'nickname', 'typo'], last_name=['respelt', 'typo'], shares=any_identifier
        ),
        'swapped_names': dict(tier='medium', first_name='swapped', shares=any_identifier),
        'changed_last_name': dict(
            tier='medium', first_name='exact', last_name=['part', 'similar', 'different'], shares=any_identifier
        ),
        'missing_last_name': dict(
            tier='medium', first_name='exact', last_name=['missing', 'initial'], shares=any_identifier
        ),

        'weighted_score': dict(tier='off', flagged_by='weighted_score'),
        'email_name_score': dict(tier='off', flagged_by='email_name_score'),
    }) }}
{% endmacro %}


{# The levels at which a pair has an identifier in common. #}
{% macro identifiers() %}
    {{ return(dict({
        'email': ['exact', 'exact_from_name', 'alias_from_name'],
        'phone': ['exact'],
        'birth_date': ['exact'],
        'address': ['exact', 'unit_missing'],
        'national_id': ['exact'],
        'own_id': ['exact'],
    }, **dict.fromkeys(contact_dedupe.own_ids(), ['exact']))) }}
{% endmacro %}
