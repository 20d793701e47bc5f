# {% macro pair_examples() %}
# Two records, and what the default rules must make of them. This is YAML, as in normalization.yml.sql.
# Each case is a tenant, whose contacts are Ottoline Vasko unless `both` or `each` says otherwise.

# They merge, and `reason` is the rules that fire.
high:
  one_name0:
    both: {phone: "312-740-2110", last_name: Eckhardt}
    each: [{first_name: Wolf-Rüdiger}, {first_name: Wolf Rüdiger}]
    reason: same_name_and_phone
  one_name1:
    both: {phone: "312-740-2110"}
    each: [{first_name: Wei-Ling, last_name: Tan}, {first_name: null, last_name: null, full_name: Tan Wei Ling}]
    reason: same_name_and_phone
  last_name_in_capitals:
    both: {phone: "312-740-2110"}
    each:
      - {first_name: null, last_name: null, full_name: LE FÈVRE Jean Pierre}
      - {first_name: Jean Pierre, last_name: Le Fèvre}
    reason: same_name_and_phone
  one_name2:
    both: {phone: "312-740-2110"}
    each:
      - {first_name: null, last_name: null, full_name: Inés Barragán Olmedo}
      - {first_name: Inés, last_name: Barragán Olmedo}
    reason: same_name_and_phone
  one_name3:
    both: {phone: "312-740-2110"}
    each:
      - {first_name: null, last_name: null, full_name: Ana Paula Souza}
      - {first_name: Ana Paula, last_name: Souza}
    reason: same_name_and_phone
  one_name4:
    both: {phone: "312-740-2110", last_name: Hale}
    each: [{first_name: Barbara Ellen}, {first_name: Barbara}]
    reason: same_name_and_phone
  one_name5:
    both: {phone: "312-740-2110"}
    each:
      - {first_name: null, last_name: null, full_name: "Tom Hale, CFRE, ACFRE"}
      - {first_name: Tom, last_name: "Hale, FRSA"}
    reason: same_name_and_phone
  one_name6:
    both: {phone: "312-740-2110", first_name: null, last_name: null}
    each: [{full_name: "Hale, Tom, CFRE"}, {full_name: "Hale, TOM"}]
    reason: same_name_and_phone
  one_name7:
    both: {phone: "312-740-2110", first_name: null, last_name: null}
    each: [{full_name: "Tom Hale, Jr., CFRE"}, {full_name: "Tom Hale, JR"}]
    reason: same_name_and_phone
  one_name8:
    both: {phone: "312-740-2110"}
    each:
      - {first_name: null, last_name: null, full_name: "Ruiz Vega, JOSE"}
      - {first_name: José, last_name: Ruiz Vega}
    reason: same_name_and_phone
  one_name9:
    both: {phone: "312-740-2110", first_name: null, last_name: null}
    each: [{full_name: "SUSAN VALE, CFRE"}, {full_name: "Susan Vale, MSEd"}]
    reason: same_name_and_phone
  one_name10:
    both: {phone: "312-740-2110"}
    each:
      - {first_name: null, last_name: null, full_name: John E Van Dyke}
      - {first_name: John, last_name: Van Dyke}
    reason: same_name_and_phone
  one_name11:
    both: {phone: "312-740-2110"}
    each: [{first_name: null, last_name: null, full_name: "de Leon, AJ"}, {first_name: AJ, last_name: de Leon}]
    reason: same_name_and_phone
  one_name12:
    both: {phone: "312-740-2110"}
    each:
      - {first_name: null, last_name: null, full_name: Maria E. Garcia Lopez}
      - {first_name: Maria, last_name: Lopez}
    reason: same_name_and_phone
  email:
    both: {email: kestrel@corvane.com}
    reason: same_name_and_email
  phone:
    both: {phone: "312-740-2110"}
    reason: same_name_and_phone
  birth_date:
    both: {birth_date: "1971-03-24"}
    reason: same_name_and_birth_date
  address:
    both: {address1: "418 Juniper Dr", city: Dayton, zip: "45402"}
    reason: same_name_and_address
  slip_with_email:
    both: {email: kestrel@corvane.com}
    each: [{last_name: Vasko}, {last_name: Vasco}]
    reason: same_email_and_last_name_typo
  dotted_name_in_one_town:
    both: {zip: "45402"}
    each: [{email: ottoline.vasko@gmail.com}, {email: ottolinevasko@gmail.com}]
    reason: same_name_and_email
  two_rules:
    both: {email: kestrel@corvane.com, phone: "312-740-2110"}
    reason: same_name_and_email, same_name_and_phone
  titled_as_a_wife:
    both: {address1: "418 Juniper Dr", city: Dayton, zip: "45402"}
    each: [{gender: Mrs}, {}]
    reason: same_name_and_address
  two_titles:
    both: {address1: "418 Juniper Dr", city: Dayton, zip: "45402", first_name: John}
    each: [{gender: Rev. Dr.}, {}]
    reason: same_name_and_address
  city_without_a_zip:
    both: {address1: "418 Juniper Dr", city: Dayton, zip: "00000"}
    reason: same_name_and_address
  one_unit_and_a_phone:
    both: {address1: "418 Juniper Dr", city: Dayton, zip: "45402", phone: "312-740-2110"}
    each: [{address2: Apt 4B}, {}]
    reason: same_name_and_phone, same_name_and_address
  unit_before_a_slash:
    both: {city: Dayton, zip: "45402"}
    each: [{address1: "3/45 Wattle Street"}, {address1: "Unit 3, 45 Wattle St"}]
    reason: same_name_and_address
  street_with_umlaut:
    both: {city: Dayton, zip: "45402"}
    each: [{address1: Müllerstraße 8}, {address1: Muellerstr. 8}]
    reason: same_name_and_address
  type_joined_or_not:
    both: {city: Dayton, zip: "45402"}
    each: [{address1: Berliner Platz 2}, {address1: Berlinerpl. 2}]
    reason: same_name_and_address
  postcode_without_its_country:
    both: {address1: "418 Juniper Dr", city: Dayton, zip: "1150"}
    each: [{country: Österreich}, {}]
    reason: same_name_and_address
  moved_flat:
    both: {address1: "418 Juniper Dr", city: Dayton, zip: "45402", phone: "312-740-2110"}
    each: [{address2: Apt 4}, {address2: Apt 9}]
    reason: same_name_and_phone
  middle_initial:
    both: {email: kestrel@corvane.com}
    each: [{middle_name: M.}, {middle_name: Maud}]
    reason: same_name_and_email
  birth_year:
    both: {email: kestrel@corvane.com}
    each: [{birth_date: "1971"}, {birth_date: "1971-03-24"}]
    reason: same_name_and_email
  two_juniors:
    both: {address1: "418 Juniper Dr", city: Dayton, zip: "45402"}
    each: [{suffix: Jr.}, {suffix: Junior}]
    reason: same_name_and_address
  junior_born:
    both: {birth_date: "1971-03-24"}
    each: [{suffix: Jr}, {}]
    reason: same_name_and_birth_date
  common_with_phone:
    both: {first_name: James, last_name: Smith, phone: "312-740-2110"}
    reason: same_name_and_phone
  birthday:
    both: {email: kestrel@corvane.com}
    each: [{birth_date: "1604-03-24"}, {birth_date: "1971-03-24"}]
    reason: same_name_and_email
  birthday_and_year:
    both: {email: kestrel@corvane.com}
    each: [{birth_date: "24 March"}, {birth_date: "1971"}]
    reason: same_name_and_email
  second_in_a_cell:
    each: [{phone: "415-862-3391 ::: 312-740-2110"}, {phone: "312-740-2110"}]
    reason: same_name_and_phone
  last_in_two_cells:
    each: [{phone: "415-862-3391, 312-740-2110"}, {phone: "206-331-8745/312-740-2110"}]
    reason: same_name_and_phone
  one_extension:
    each: [{phone: "312-740-2110,,,214#"}, {phone: "312-740-2110 ext. 214"}]
    reason: same_name_and_phone
  extension_left_off:
    each: [{phone: "312-740-2110 x214"}, {phone: "312-740-2110"}]
    reason: same_name_and_phone
  mobile_prefix:
    each: [{phone: "+54 9 11 5550 1386"}, {phone: "+54 11 5550 1386"}]
    reason: same_name_and_phone
  ninth_digit:
    each: [{phone: "+55 31 98555-0147"}, {phone: "+55 31 8555-0147"}]
    reason: same_name_and_phone

# They go to review, and `reason` is the rule that fires.
medium:
  first_initial_email:
    both: {email: kestrel@corvane.com}
    each: [{}, {first_name: O.}]
    reason: first_initial
  first_initial_phone:
    both: {phone: "312-740-2110"}
    each: [{}, {first_name: O.}]
    reason: first_initial
  first_initial_birth_date:
    both: {birth_date: "1971-03-24"}
    each: [{}, {first_name: O.}]
    reason: first_initial
  first_initial_address:
    both: {address1: "418 Juniper Dr", city: Dayton, zip: "45402"}
    each: [{}, {first_name: O.}]
    reason: first_initial
  nickname_email:
    both: {email: kestrel@corvane.com}
    each: [{first_name: William}, {first_name: Bill}]
    reason: nickname
  nickname_with_a_family_inbox:
    both: {email: thevaskos@corvane.com}
    each: [{first_name: William}, {first_name: Bill}]
    reason: nickname
  # Chris may be his wife, and Ramesh his brother.
  nickname_with_his_email:
    both: {email: christopher.vasko@corvane.com}
    each: [{first_name: Christopher}, {first_name: Chris}]
    reason: nickname
  slip_with_his_email:
    both: {email: rajesh.vasko@corvane.com}
    each: [{first_name: Rajesh}, {first_name: Ramesh}]
    reason: first_name_typo
  nickname_with_her_husbands_email:
    both: {email: christopher.vasko@corvane.com}
    each: [{first_name: Christina}, {first_name: Chris}]
    reason: nickname
  slip_with_an_initials_email:
    both: {email: ovasko@corvane.com}
    each: [{}, {first_name: Ottolnie}]
    reason: first_name_typo
  nickname_phone:
    both: {phone: "312-740-2110"}
    each: [{first_name: William}, {first_name: Bill}]
    reason: nickname
  nickname_birth_date:
    both: {birth_date: "1971-03-24"}
    each: [{first_name: William}, {first_name: Bill}]
    reason: nickname
  nickname_address:
    both: {address1: "418 Juniper Dr", city: Dayton, zip: "45402"}
    each: [{first_name: William}, {first_name: Bill}]
    reason: nickname
  first_name_typo_email:
    both: {email: kestrel@corvane.com}
    each: [{}, {first_name: Ottolnie}]
    reason: first_name_typo
  first_name_typo_phone:
    both: {phone: "312-740-2110"}
    each: [{}, {first_name: Ottolnie}]
    reason: first_name_typo
  first_name_typo_birth_date:
    both: {birth_date: "1971-03-24"}
    each: [{}, {first_name: Ottolnie}]
    reason: first_name_typo
  first_name_typo_address:
    both: {address1: "418 Juniper Dr", city: Dayton, zip: "45402"}
    each: [{}, {first_name: Ottolnie}]
    reason: first_name_typo
  last_name_typo_phone:
    both: {phone: "312-740-2110"}
    each: [{}, {last_name: Vasco}]
    reason: last_name_typo
  last_name_typo_birth_date:
    both: {birth_date: "1971-03-24"}
    each: [{}, {last_name: Vasco}]
    reason: last_name_typo
  last_name_typo_address:
    both: {address1: "418 Juniper Dr", city: Dayton, zip: "45402"}
    each: [{}, {last_name: Vasco}]
    reason: last_name_typo
  swapped_names_email:
    both: {email: kestrel@corvane.com}
    each: [{}, {first_name: Vasko, last_name: Ottoline}]
    reason: swapped_names
  swapped_names_phone:
    both: {phone: "312-740-2110"}
    each: [{}, {first_name: Vasko, last_name: Ottoline}]
    reason: swapped_names
  swapped_names_birth_date:
    both: {birth_date: "1971-03-24"}
    each: [{}, {first_name: Vasko, last_name: Ottoline}]
    reason: swapped_names
  swapped_names_address:
    both: {address1: "418 Juniper Dr", city: Dayton, zip: "45402"}
    each: [{}, {first_name: Vasko, last_name: Ottoline}]
    reason: swapped_names
  changed_last_name_email:
    both: {email: kestrel@corvane.com}
    each: [{}, {last_name: Lindqvist}]
    reason: changed_last_name
  changed_last_name_phone:
    both: {phone: "312-740-2110"}
    each: [{}, {last_name: Lindqvist}]
    reason: changed_last_name
  changed_last_name_birth_date:
    both: {birth_date: "1971-03-24"}
    each: [{}, {last_name: Lindqvist}]
    reason: changed_last_name
  changed_last_name_address:
    both: {address1: "418 Juniper Dr", city: Dayton, zip: "45402"}
    each: [{}, {last_name: Lindqvist}]
    reason: changed_last_name
  missing_last_name_email:
    both: {email: kestrel@corvane.com}
    each: [{}, {last_name: null}]
    reason: missing_last_name
  missing_last_name_phone:
    both: {phone: "312-740-2110"}
    each: [{}, {last_name: null}]
    reason: missing_last_name
  missing_last_name_birth_date:
    both: {birth_date: "1971-03-24"}
    each: [{}, {last_name: null}]
    reason: missing_last_name
  missing_last_name_address:
    both: {address1: "418 Juniper Dr", city: Dayton, zip: "45402"}
    each: [{}, {last_name: null}]
    reason: missing_last_name
  username:
    each: [{email: wren7@aol.com}, {email: wren7@gmail.com}]
    reason: same_name_and_username
  organization:
    both: {organization: Harbor Fund}
    each: [{phone: "312-740-2110"}, {}]
    reason: same_name_and_organization
  national_id:
    both: {national_id: K48172635}
    reason: same_name_and_national_id
  two_units:
    both: {address1: "418 Juniper Dr", city: Dayton, zip: "45402"}
    each: [{address2: Apt 4}, {address2: Apt 9}]
    reason: same_name_and_building
  two_doors:
    both: {city: Dayton, zip: "45402"}
    each: [{address1: Quittengasse 6/1/4}, {address1: Quittengasse 6/1/22}]
    reason: same_name_and_building
  respelt0:
    both: {phone: "312-740-2110"}
    each: [{first_name: Иван, last_name: Петров}, {first_name: Ivan, last_name: Petrov}]
    reason: respelt_name
  respelt1:
    both: {phone: "312-740-2110"}
    each: [{first_name: Юлия, last_name: Щербакова}, {first_name: Julia, last_name: Shcherbakova}]
    reason: respelt_name
  respelt2:
    both: {phone: "312-740-2110", first_name: null, last_name: null}
    each: [{full_name: Иван Сергеевич Лунин}, {full_name: Ivan Sergeyevich Lunin}]
    reason: respelt_name
  respelt3:
    both: {phone: "312-740-2110"}
    each: [{first_name: Владимир, last_name: Орлов}, {first_name: Volodya, last_name: Orlov}]
    reason: respelt_name
  respelt4:
    both: {phone: "312-740-2110"}
    each: [{first_name: Νίκος, last_name: Παπαδόπουλος}, {first_name: Nikos, last_name: Papadopoulos}]
    reason: respelt_name
  respelt5:
    both: {phone: "312-740-2110"}
    each: [{first_name: محمد, last_name: الحسن}, {first_name: Mohammed, last_name: Al-Hassan}]
    reason: respelt_name
  respelt6:
    both: {phone: "312-740-2110"}
    each: [{first_name: يوسف, last_name: منصور}, {first_name: Youssef, last_name: Mansour}]
    reason: respelt_name
  respelt7:
    both: {phone: "312-740-2110"}
    each: [{first_name: Jürgen, last_name: Höflmüller}, {first_name: Juergen, last_name: Hoeflmueller}]
    reason: respelt_name
  stem_alone:
    both: {phone: "312-740-2110", last_name: Souza}
    each: [{first_name: Ana}, {first_name: Ana Paula}]
    reason: nickname
  cyrillic_nickname:
    both: {phone: "312-740-2110", last_name: Орлов}
    each: [{first_name: Владимир}, {first_name: Володя}]
    reason: nickname
  divided_otherwise:
    both: {phone: "312-740-2110"}
    each: [{first_name: null, last_name: null, full_name: 山田花}, {first_name: 花, last_name: 山田}]
    reason: swapped_names
  short_particle:
    both: {phone: "312-740-2110", first_name: Elisa}
    each: [{last_name: v.d. Water}, {last_name: "Water, van de"}]
    reason: last_name_typo
  bare:
    both: {}
    reason: same_name_and_nothing_else
  birthday_alone:
    both: {birth_date: "--03-24"}
    reason: same_name_and_nothing_else
  trunk_prefix:
    each: [{phone: "+44 7700 900418"}, {phone: "07700 900418", last_name: Lindqvist}]
    reason: changed_last_name
  trunk_eight:
    each: [{phone: "+7 916 555 01 38"}, {phone: "8 (916) 555-01-38", last_name: Lindqvist}]
    reason: changed_last_name
  no_plus:
    each: [{phone: "+44 7700 900731"}, {phone: "447700900731", last_name: Lindqvist}]
    reason: changed_last_name
  eight_digits:
    each: [{phone: "+45 32 18 47 56"}, {phone: "32 18 47 56", last_name: Lindqvist}]
    reason: changed_last_name
  as_long_as_an_american:
    each: [{phone: "+52 55 5550 1386"}, {phone: "55 5550 1386", last_name: Lindqvist}]
    reason: changed_last_name
  national_and_second:
    each: [{phone: "+33 6 39 98 12 47"}, {phone: "415-862-3391 / 06 39 98 12 47", last_name: Lindqvist}]
    reason: changed_last_name
  national_phone:
    each: [{phone: "+49 171 3920045"}, {phone: "0171 3920045"}]
    reason: same_name_and_unverified_phone

# A high rule fires, and `reason` is the veto that holds them for review.
held:
  birth_dates:
    both: {email: kestrel@corvane.com}
    each: [{birth_date: "1971-03-24"}, {birth_date: "1944-10-09"}]
    reason: different_birth_date
  a_day_apart:
    both: {email: kestrel@corvane.com}
    each: [{birth_date: "1971-03-24"}, {birth_date: "1971-03-25"}]
    reason: different_birth_date
  wrong_year:
    both: {email: kestrel@corvane.com}
    each: [{birth_date: "1972"}, {birth_date: "1971-03-24"}]
    reason: different_birth_date
  birthdays:
    both: {address1: "418 Juniper Dr", city: Dayton, zip: "45402"}
    each: [{birth_date: "--02-14"}, {birth_date: "--09-30"}]
    reason: different_birth_date
  other_birthday:
    both: {email: kestrel@corvane.com}
    each: [{birth_date: "14 Feb"}, {birth_date: "1971-03-24"}]
    reason: different_birth_date
  other_month:
    both: {email: kestrel@corvane.com}
    each: [{birth_date: "14 Feb"}, {birth_date: "1971-03"}]
    reason: different_birth_date
  passports:
    both: {email: kestrel@corvane.com}
    each: [{national_id: K48172635}, {national_id: P90355127}]
    reason: different_national_id
  middle_names:
    both: {email: kestrel@corvane.com}
    each: [{middle_name: Maud}, {middle_name: Mabel}]
    reason: different_middle_name
  middle_initials:
    both: {email: kestrel@corvane.com}
    each: [{middle_name: T}, {middle_name: Maud}]
    reason: different_middle_name
  second_given:
    both: {email: kestrel@corvane.com}
    each: [{first_name: Ana Maria}, {first_name: Ana Lucia}]
    reason: different_middle_name
  longer_given:
    both: {email: kestrel@corvane.com}
    each: [{middle_name: Ho}, {middle_name: Hoon}]
    reason: different_middle_name
  given_after_particles:
    both: {email: kestrel@corvane.com}
    each: [{first_name: Maria de la Luz}, {first_name: Maria de la Paz}]
    reason: different_middle_name
  third_given:
    both: {email: kestrel@corvane.com}
    each: [{middle_name: Maud Thea}, {middle_name: Maud Ingrid}]
    reason: different_second_middle_name
  genders:
    both: {email: kestrel@corvane.com}
    each: [{gender: F}, {gender: male}]
    reason: different_gender
  one_unit:
    both: {address1: "418 Juniper Dr", city: Dayton, zip: "45402"}
    each: [{address2: Apt 4B}, {}]
    reason: one_sided_unit
  junior_at_home:
    both: {address1: "418 Juniper Dr", city: Dayton, zip: "45402"}
    each: [{suffix: Jr}, {}]
    reason: one_sided_suffix
  junior_household:
    both: {address1: "418 Juniper Dr", city: Dayton, zip: "45402", phone: "312-740-2110", email: kestrel@corvane.com}
    each: [{suffix: Jr}, {}]
    reason: one_sided_suffix
  the_first_and_the_second:
    both: {birth_date: "1971-03-24"}
    each: [{first_name: Ottoline I}, {first_name: Ottoline II}]
    reason: one_sided_suffix
  common_name:
    both: {first_name: James, last_name: Smith, birth_date: "1971-03-24"}
    reason: common_name
  common_with_role_inbox:
    both: {first_name: James, last_name: Smith, birth_date: "1971-03-24", email: info@corvane.com}
    reason: common_name
  couple:
    both: {email: kestrel@corvane.com}
    each: [{first_name: Ottoline and Casper}, {}]
    reason: joint_name
  by_her_husbands_name:
    both: {address1: "418 Juniper Dr", city: Dayton, zip: "45402"}
    each: [{first_name: Mrs John}, {first_name: John}]
    reason: joint_name
  titled_as_his_wife:
    both: {address1: "418 Juniper Dr", city: Dayton, zip: "45402", first_name: John}
    each: [{gender: Mrs.}, {}]
    reason: joint_name
  titled_as_a_couple0:
    both: {address1: "418 Juniper Dr", city: Dayton, zip: "45402", first_name: John}
    each: [{gender: Mr. and Mrs.}, {gender: Mr}]
    reason: joint_name
  titled_as_a_couple1:
    both: {address1: "418 Juniper Dr", city: Dayton, zip: "45402", first_name: John}
    each: [{gender: "MR&MRS"}, {gender: Mr}]
    reason: joint_name
  titled_as_a_couple2:
    both: {address1: "418 Juniper Dr", city: Dayton, zip: "45402", first_name: John}
    each: [{gender: "Rev. Dr. & Mrs."}, {gender: Mr}]
    reason: joint_name
  titled_as_a_couple3:
    both: {address1: "418 Juniper Dr", city: Dayton, zip: "45402", first_name: John}
    each: [{gender: Mr Mrs}, {gender: Mr}]
    reason: joint_name
  guest:
    both: {email: kestrel@corvane.com}
    each: [{first_name: "Ottoline (guest)"}, {first_name: Ottoline}]
    reason: joint_name
  new_years_day:
    both: {birth_date: "1971-01-01"}
    reason: first_of_january
  new_years_day_and_a_suffix:
    both: {birth_date: "1971-01-01", address1: "418 Juniper Dr", zip: "45402"}
    each: [{suffix: Jr}, {}]
    reason: one_sided_suffix
  new_years_day_and_a_unit:
    both: {birth_date: "1971-01-01", address1: "418 Juniper Dr", zip: "45402"}
    each: [{address2: Apt 4}, {}]
    reason: one_sided_unit
  new_years_day_and_a_dotted_name:
    both: {birth_date: "1971-01-01"}
    each: [{email: ottoline.vasko@gmail.com}, {email: ottolinevasko@gmail.com}]
    reason: namesake_email
  dotted_name_in_two_portlands:
    both: {city: Portland}
    each: [{state: OR, email: ottoline.vasko@gmail.com}, {state: ME, email: ottolinevasko@gmail.com}]
    reason: namesake_email
  dotted_name:
    each:
      - {address1: "418 Juniper Dr", city: Dayton, zip: "45402", email: ottoline.vasko@gmail.com}
      - {address1: "77 Alder Ct", city: Salem, zip: "97301", email: ottolinevasko@gmail.com}
    reason: namesake_email
  dotted_name_alone:
    each: [{email: ottoline.vasko@gmail.com}, {email: ottolinevasko@gmail.com}]
    reason: namesake_email

# No rule fires, or their match is dropped.
unmatched:
  father_and_son:
    both: {address1: "418 Juniper Dr", city: Dayton, zip: "45402", phone: "312-740-2110", email: kestrel@corvane.com}
    each: [{suffix: Jr}, {suffix: Sr}]
  spouses:
    both: {address1: "418 Juniper Dr", city: Dayton, zip: "45402", phone: "312-740-2110", email: kestrel@corvane.com}
    each: [{first_name: Casper}, {}]
  other_initial:
    both: {phone: "312-740-2110"}
    each: [{first_name: C}, {}]
  nickname_alone:
    each: [{first_name: William, phone: "312-740-2110"}, {first_name: Bill, phone: "415-862-3391"}]
  nicknames_do_not_chain:
    both: {phone: "312-740-2110"}
    each: [{first_name: Albert}, {first_name: Robert}]
  other_house:
    both: {city: Dayton, zip: "45402"}
    each: [{address1: "420 Juniper Dr"}, {address1: "418 Juniper Dr"}]
  other_half:
    both: {city: Dayton, zip: "45402"}
    each: [{address1: "418 1/2 Juniper Dr"}, {address1: "418 Juniper Dr"}]
  square_and_street:
    both: {city: Dayton, zip: "45402"}
    each: [{address1: "Plaza Mayor, 5"}, {address1: "Calle Mayor, 5"}]
  other_town:
    both: {address1: "418 Juniper Dr"}
    each: [{city: Salem, zip: "97301"}, {city: Dayton, zip: "45402"}]
  other_state:
    both: {address1: "418 Juniper Dr", city: Dayton, zip: null}
    each: [{state: OH}, {state: KY}]
  same_year:
    both: {birth_date: "1971"}
  bare_in_two_towns:
    each: [{zip: "45402"}, {zip: "97301"}]
  birthday_in_two_towns:
    both: {birth_date: "1604-08-19"}
    each:
      - {address1: "418 Juniper Dr", city: Dayton, zip: "45402"}
      - {address1: "77 Alder Ct", city: Salem, zip: "97301"}
  bare_with_two_birthdays:
    each: [{birth_date: "--02-14"}, {birth_date: "--09-30"}]
  two_extensions:
    each: [{phone: "312-740-2110 x214"}, {phone: "312-740-2110 x215"}]
  one_number_in_two_countries:
    each: [{phone: "+33 639 981 247"}, {phone: "+34 639 981 247"}]
  one_number_in_two_areas:
    each: [{phone: "312-740-2110"}, {phone: "212-740-2110"}]
  one_bare:
    each: [{}, {email: kestrel@corvane.com}]
  role_inbox:
    both: {email: info@corvane.com}
  toll_free:
    both: {phone: "1-888-740-2110"}
  father_and_son_in_spanish:
    both: {address1: "418 Juniper Dr", city: Dayton, zip: "45402"}
    each: [{suffix: padre}, {suffix: hijo}]
  nameless:
    both: {phone: "312-740-2110", first_name: null, last_name: null}
# {% endmacro %}
