kernelpad_layer(session USES analysis debug inspect modules picture profile remote runtime python source LINKS deps::json)
