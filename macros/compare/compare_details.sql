{# Each of these gives the level at which the profiles `a` and `b` agree, or null without evidence. #}

{% macro compare_emails() %}
    {# Namesakes choose the same username by themselves, so it must not count the name twice. #}
    {% set from_name = 'a.has_name_in_username and b.has_name_in_username' %}
    case
        when a.email is null or b.email is null then null
        when a.email = b.email then case
            when a.is_shared_email then 'shared'
            when a.has_number_in_username or not ({{ from_name }}) then 'exact'
            -- Ann and Bob did not both come to use thelees@ by chance.
            when left(a.first_name_key, 1) <> left(b.first_name_key, 1) or left(a.last_name_key, 1) <> left(b.last_name_key, 1)
                then 'exact'
            when a.dots_in_mailbox <> b.dots_in_mailbox then 'alias_from_name'
            else 'exact_from_name'
        end
        when a.is_shared_email or b.is_shared_email then null
        when a.username = b.username then case
            when not (a.is_provider_domain and b.is_provider_domain)
                and length(a.domain) >= 8 and {{ contact_dedupe.is_within('a.domain', 'b.domain', 2) }}
                then 'domain_slip'
            when {{ from_name }} and a.has_number_in_username then 'numbered_name'
            when {{ from_name }} then 'username_from_name'
            else 'username'
        end
        when a.domain = b.domain and length(a.username) > 4
            and {{ contact_dedupe.is_within('a.username', 'b.username', 2) }}
            then case
                -- jsmith1 and jsmith2 at a large provider may well be two people, as may tomfalk and tompark anywhere.
                when {{ from_name }} and (a.is_provider_domain or a.first_name <> b.first_name or a.last_name <> b.last_name)
                    then 'typo_from_name'
                else 'typo'
            end
        else 'different'
    end
{% endmacro %}


{% macro compare_phones() %}
    {% set a, b = 'right(coalesce(a.phone, a.invalid_phone), 9)', 'right(coalesce(b.phone, b.invalid_phone), 9)' %}
    case
        when a.phone_extension <> b.phone_extension and {{ a }} = {{ b }} then 'different'
        when a.phone is null or b.phone is null then case
            when {{ a }} is null or {{ b }} is null or a.is_shared_phone or b.is_shared_phone then null
            when right({{ a }}, length({{ b }})) = right({{ b }}, length({{ a }})) then 'unverified'
            when {{ contact_dedupe.is_within(a, b, 'least(length(' ~ a ~ '), length(' ~ b ~ ')) / 4.0') }} then 'typo'
            else 'different'
        end
        when a.phone = b.phone and (a.is_shared_phone or b.is_shared_phone) then 'shared'
        when a.phone = b.phone then 'exact'
        when a.is_shared_phone or b.is_shared_phone then null
        -- One of them named no country, and may be of the other's.
        when right(b.phone, length(a.national_phone)) = a.national_phone
            or right(a.phone, length(b.national_phone)) = b.national_phone
            then 'unverified'
        when (left(a.phone, 6) = left(b.phone, 6) or right(a.phone, 5) = right(b.phone, 5))
            and {{ contact_dedupe.is_within('a.phone', 'b.phone', 2) }}
            then 'typo'
        else 'different'
    end
{% endmacro %}


{% macro compare_birth_dates() %}
    {% set near_or_different %}
        case
            when {{ contact_dedupe.years_apart('a.birth_date', 'b.birth_date') }} <= 1 then 'near'
            else 'different'
        end
    {% endset %}
    {% set a, b = contact_dedupe.any_birth_date('a'), contact_dedupe.any_birth_date('b') %}
    {% set day_a, day_b = contact_dedupe.month_and_day('a.birth_date'), contact_dedupe.month_and_day('b.birth_date') %}
    case
        -- An invalid date has a typo for certain, so it never agrees exactly, nor differs for certain.
        when a.birth_date is null or b.birth_date is null then case
            when length({{ a }}) + length({{ b }}) = 20 then case {{ contact_dedupe.edit_distance(a, b) }}
                when 0 then 'typo' when 1 then 'typo' when 2 then 'similar' when 3 then null when 4 then null
                else 'different'
            end
        end
        when {{ contact_dedupe.is_yearless('a.birth_date') }} or {{ contact_dedupe.is_yearless('b.birth_date') }} then case
            when length({{ day_a }}) = 6 and {{ day_a }} = {{ day_b }} then 'partial'
            when not {{ contact_dedupe.contradict(day_a, day_b) }} or '-01-01' in ({{ day_a }}, {{ day_b }}) then null
            when {{ day_a }} = right({{ day_b }}, 3) || left({{ day_b }}, 3) then null
            else 'different'
        end
        when a.birth_date = b.birth_date and length(a.birth_date) = 10 then 'exact'
        when not {{ contact_dedupe.contradict('a.birth_date', 'b.birth_date') }} then 'partial'
        -- Many systems store a bare year as its first of January.
        when left(a.birth_date, 4) = left(b.birth_date, 4)
            and '-01-01' in (substr(a.birth_date, 5), substr(b.birth_date, 5))
            then 'partial'
        when a.birth_date = left(b.birth_date, 4) || substr(b.birth_date, 8, 3) || substr(b.birth_date, 5, 3)
            then 'swapped'
        when not {{ contact_dedupe.are_whole_dates('a.birth_date', 'b.birth_date') }} then {{ near_or_different }}
        else case {{ contact_dedupe.edit_distance('a.birth_date', 'b.birth_date') }}
            when 1 then 'typo'
            when 2 then 'similar'
            else {{ near_or_different }}
        end
    end
{% endmacro %}


{# The parts of an address are not independent, so they make one comparison. #}
{% macro compare_addresses() %}
    {# Where the country is not known, neither are a postcode's leading zeros. #}
    {% set zips_differ = "(a.zip <> b.zip and '0' || a.zip <> b.zip and a.zip <> '0' || b.zip)" %}
    {% set is_one_street = contact_dedupe.without_umlaut_spellings('a.street') ~ ' = ' ~ contact_dedupe.without_umlaut_spellings('b.street') %}
    {% set is_nearby %}
        (
            a.zip = b.zip or a.city = b.city
            or ((a.zip = b.zip) is null and (a.city = b.city) is null)
            or {{ contact_dedupe.is_within('a.zip', 'b.zip', 1) }}
            or {{ contact_dedupe.is_similar('a.city', 'b.city') }}
        )
    {% endset %}
    case
        when a.street is null or b.street is null then null
        when case when a.street_number = b.street_number then a.street_name = b.street_name or {{ is_one_street }} end
            and {{ is_nearby }}
            then case
                when a.unit <> b.unit then 'different_unit'
                when a.is_shared_address or b.is_shared_address then 'shared'
                when not ({{ is_one_street }}) or {{ zips_differ }} then 'similar'
                when (a.zip is null or b.zip is null)
                    and not coalesce({{ contact_dedupe.in_one_city() }}, false)
                    then 'zip_unconfirmed'
                when (a.unit is null) <> (b.unit is null) then 'unit_missing'
                else 'exact'
            end
        when {{ contact_dedupe.starts_with('a.street', 'b.street_name') }}
            or {{ contact_dedupe.starts_with('b.street', 'a.street_name') }}
            or {{ contact_dedupe.is_within('a.street', 'b.street', 'length(a.street) / 4.0') }}
            then case
                when {{ is_nearby }} and a.street_number = b.street_number then 'similar'
                when {{ is_nearby }} and a.street <> 'pobox' then 'same_street'
                when a.zip = b.zip then 'same_zip'
                when {{ contact_dedupe.in_one_city() }} then 'same_city'
                else 'different'
            end
        when a.zip = b.zip then 'same_zip'
        when {{ contact_dedupe.in_one_city() }} then 'same_city'
        else 'different'
    end
{% endmacro %}


{# Portland, Maine, is not Portland, Oregon. #}
{% macro in_one_city() -%}
    (case when a.city = b.city then coalesce(a.state = b.state, true) when a.city <> b.city then false end)
{%- endmacro %}


{# Müllerstraße is also written Muellerstrasse. #}
{% macro without_umlaut_spellings(street) -%}
    replace(replace(replace({{ street }}, 'ae', 'a'), 'oe', 'o'), 'ue', 'u')
{%- endmacro %}


{# What can be said of where two contacts live when one of them has no street. #}
{% macro compare_areas() %}
    case
        when a.street is not null and b.street is not null then null
        when a.zip = b.zip then 'same_zip'
        -- Only a postcode longer than a ZIP is so fine that its neighbours are evidence.
        when length(a.zip) > 5 and {{ contact_dedupe.is_within('a.zip', 'b.zip', 2) }} then 'zip_typo'
        when {{ contact_dedupe.in_one_city() }} then 'same_city'
        when {{ contact_dedupe.is_one_typo('a.city', 'b.city') }} then 'city_typo'
        when a.zip <> b.zip or not {{ contact_dedupe.in_one_city() }} then 'different'
    end
{% endmacro %}


{# Where nothing else says where one of them lives. #}
{% macro compare_area_codes() %}
    case
        when a.phone not like '+1%' or b.phone not like '+1%' or coalesce(a.phone, b.phone) is null then null
        when a.area_code = b.area_code or a.region = b.region then 'same'
        when a.area_code <> b.area_code then 'different'
    end
{% endmacro %}


{# Many a username ends in a year of birth, as in ann1971 or ann71. #}
{% macro compare_birth_years() %}
    {% set born_a, born_b = contact_dedupe.unless_yearless('a.birth_date'), contact_dedupe.unless_yearless('b.birth_date') %}
    {% set a, b = 'coalesce(substr(' ~ born_a ~ ', 3, 2), a.year_in_username)', 'coalesce(substr(' ~ born_b ~ ', 3, 2), b.year_in_username)' %}
    case
        when ({{ born_a }} = {{ born_b }}) is not null then null
        when {{ a }} = {{ b }} then 'same'
        when {{ a }} <> {{ b }} then 'different'
    end
{% endmacro %}


{# All of the user's own identifiers together. Consecutive numbers are two people's, so none is a typo of another. #}
{% macro compare_own_ids() %}
    {% set own_ids = contact_dedupe.own_ids() %}
    case
        when false then {{ contact_dedupe.as_text('null') }}
        {% for counts, operator, level in [('against', '<>', 'different'), ('for', '=', 'exact'), ('for', '<>', 'unlike')] %}
            {% for column in own_ids if own_ids[column][counts] %}
                when a.{{ column }} {{ operator }} b.{{ column }} then '{{ level }}'
            {% endfor %}
        {% endfor %}
    end
{% endmacro %}


{% macro compare_organizations() %}
    case
        when a.organization is null or b.organization is null then null
        when a.organization = b.organization then 'exact'
        when {{ contact_dedupe.is_similar('a.organization', 'b.organization') }} then 'similar'
        else 'different'
    end
{% endmacro %}


{% macro compare_nationalities() %}
    case
        when a.nationality = b.nationality then 'exact'
        when a.nationality <> b.nationality then 'different'
    end
{% endmacro %}


{% macro compare_national_ids() %}
    case
        when a.national_id is null or b.national_id is null then null
        when a.national_id = b.national_id then 'exact'
        when {{ contact_dedupe.is_one_typo('a.national_id', 'b.national_id') }} then 'typo'
        else 'different'
    end
{% endmacro %}
